"""A run's page: its progress, the review of its plan, and its trace."""

import json

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from catchup.app.commissions import writes_post
from catchup.app.outputs.writing import trace_json
from catchup.app.progress import RunProgress, progress_of
from catchup.errors import CatchUpError
from catchup.store.runs import Run
from catchup.web.citations import cited
from catchup.web.common import as_number, attachment, current, go, go_back, is_htmx, number, typed
from catchup.web.i18n import _
from catchup.writing import reviewing
from catchup.writing.material import Plan

blueprint = Blueprint("runs", __name__, url_prefix="/runs/<run_id>")
blueprint.add_app_template_global(cited)
blueprint.add_app_template_global(reviewing.arrangement)
blueprint.add_app_template_global(reviewing.likely_section)


@blueprint.app_template_global()
def run_progress(run_id: int) -> RunProgress:
    return progress_of(current(), current().runner.get(run_id))


def launch(run_id: int) -> Response:
    """Sets a run to work, and goes to watch it."""
    current().runner.launch(run_id)
    return go(url_for("runs.page", run_id=run_id, watching=1))


@blueprint.get("")
def page(run_id: str) -> ResponseReturnValue:
    """Someone who has been watching the run is taken on to its post."""
    app, run = current(), _run(run_id)
    written = app.store.posts.get(run.id)
    if run.status == "done" and written and "watching" in request.args:
        return go(url_for("posts.page", post_id=run.id))
    workflow = app.runner.workflow_of(run)
    return render_template(
        "run.html",
        run=run,
        workflow=workflow,
        writes_post=writes_post(workflow),
        plan=app.runner.output(run, Plan) if run.status == "waiting" else None,
        written=written,
        trace=trace_json(app, run),
        usage=app.store.calls.usage(run.id),
    )


@blueprint.get("/progress")
def progress(run_id: str) -> ResponseReturnValue:
    """Polled while the run works. Once it stops, the browser goes to `back`."""
    run = _run(run_id)
    if run.status != "running":
        return go_back()
    if number("events") == len(current().store.runs.events(run.id)):
        return "", 204
    return render_template("parts/run_progress.html", run=run, then=request.args.get("back", ""))


@blueprint.get("/trace.jsonl")
def trace(run_id: str) -> Response:
    run = _run(run_id)
    lines = "".join(json.dumps(step) + "\n" for step in trace_json(current(), run))
    return attachment(lines, "application/jsonl", f"run-{run.id}.jsonl")


@blueprint.post("/plan")
def review(run_id: str) -> ResponseReturnValue:
    """Every button of the plan saves what was typed, and then makes its own change."""
    runner, run = current().runner, _run(run_id)
    plan, headings = runner.output(run, Plan), request.form.getlist("heading")
    moved_on = CatchUpError(_("This plan has changed elsewhere. Reload the page to see it."))
    if plan is None or typed("arrangement") != reviewing.arrangement(plan) or len(headings) != len(plan.sections):
        raise moved_on
    plan = _changed(reviewing.renamed(plan, typed("title"), headings))
    if not runner.revise(run, plan):
        raise moved_on
    if "approve" in request.form:
        return proceed(run_id)
    if is_htmx():
        return render_template("parts/plan.html", run=run, plan=plan, adding="add" in request.form)
    return go(url_for("runs.page", run_id=run.id))


@blueprint.post("/proceed")
def proceed(run_id: str) -> Response:
    run = _run(run_id)
    current().runner.proceed(run)
    return launch(run.id)


@blueprint.post("/cancel")
def cancel(run_id: str) -> Response:
    current().runner.cancel(_run(run_id))
    return go_back()


@blueprint.post("/again")
def again(run_id: str) -> Response:
    run = _run(run_id)
    current().runner.rewind(run, number("position") or 0)
    return launch(run.id)


def _changed(plan: Plan) -> Plan:
    passages = {passage.key: passage for section in plan.sections for passage in section.passages}
    spare = {passage.key: passage for passage in plan.spare}
    try:
        for name, step in (("up", -1), ("down", 1)):
            if (position := number(name)) is not None:
                return reviewing.moved(plan, position, position + step)
        if (position := number("drop")) is not None:
            return reviewing.without(plan, plan.sections[position].passages)
        if key := typed("remove"):
            return reviewing.without(plan, [passages[key]])
        if key := typed("add"):
            return reviewing.with_spare(plan, spare[key], number(f"to-{key}") or 0)
    except LookupError:
        abort(404)
    return plan


def _run(run_id: str) -> Run:
    return current().store.runs.get(as_number(run_id)) or abort(404)
