"""Wiring the runner, and runs as JSON."""

from dataclasses import asdict
from typing import Any

from catchup.analysis.wishes import wishes
from catchup.app import App
from catchup.app.digests import digest_json, digest_steps
from catchup.app.tools import assistant_steps
from catchup.clock import iso
from catchup.store.posts import Post, Reference, Statement
from catchup.store.runs import Event, Run
from catchup.writing.blog import catalogue
from catchup.writing.exporting import as_markdown
from catchup.writing.runner import Runner
from catchup.writing.steps import Tools
from catchup.writing.workflows import Workflows


def new_runner(app: App) -> Runner:
    def persona() -> str:
        return wishes(app.store).voice(app.settings.persona)

    tools = Tools(app.store, app.search, app.models, app.settings_file.current, persona, app.clock)
    steps = [*catalogue.STEPS, *digest_steps(app), *assistant_steps(app)]
    return Runner(tools, Workflows(app.home.templates("workflows"), steps), app.home.locks, app.stopping)


def run_json(app: App, run: Run) -> dict[str, Any]:
    return {
        "id": run.id,
        "workflow": run.workflow,
        "request": run.request.text,
        "status": run.status,
        "message": run.message,
        "started": iso(run.started),
        "usage": asdict(app.store.calls.usage(run.id)),
    }


def post_json(app: App, run: Run) -> dict[str, Any]:
    """What a run wrote, in a post's shape: a digest and an answer are not kept among the posts."""
    if digest := app.store.digests.of_run(run.id):
        return digest_json(digest) | run_json(app, run) | {"title": str(digest), "sentences": []}
    post = (app.store.posts.get(run.id) or app.runner.output(run, Post)) if run.status == "done" else None
    if post is None:
        return run_json(app, run) | {"title": "", "markdown": "", "sentences": [], "suggestions": run.suggestions}
    return run_json(app, run) | {
        "title": post.title,
        "markdown": as_markdown(post, app.settings.zone),
        "sentences": sentences_json(post.statements, post.references),
        "written_by": post.written_by,
        "report": {"kept": post.kept, "corrections": [asdict(correction) for correction in post.corrections]},
    }


def sentences_json(statements: tuple[Statement, ...], references: tuple[Reference, ...]) -> list[dict[str, Any]]:
    urls = {reference.article_id: reference.url for reference in references}
    return [
        {
            "text": s.text,
            "citations": [{**asdict(citation), "url": urls[citation.article_id]} for citation in s.citations],
        }
        for s in statements
    ]


def trace_json(app: App, run: Run) -> list[dict[str, Any]]:
    return [_step_json(event) for event in app.store.runs.events(run.id) if event.kind == "result"]


def _step_json(event: Event) -> dict[str, Any]:
    fields = ("goal", "thought", "action", "arguments", "risk", "observation", "tokens", "seconds")
    return {name: getattr(event, name) for name in fields}
