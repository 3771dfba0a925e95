"""The Write page: asking for a post, and the drafts so far."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from catchup.app import commissions
from catchup.errors import BadInput
from catchup.records import Article, Selection
from catchup.store.runs import Request
from catchup.web.common import as_number, current, number, typed
from catchup.web.i18n import _
from catchup.web.runs import launch
from catchup.writing.blog.analyze import LONGEST_REQUEST
from catchup.writing.evidence.suggestions import Story

DRAFTS = 20
TAGS = 14

blueprint = Blueprint("write", __name__)


@blueprint.get("/write")
def page() -> str:
    """An address only fills in the form, so no link can start a run."""
    app = current()
    text, articles = _asked_for()
    drafts = app.store.posts.recent(DRAFTS + 1, number("before"))
    return render_template(
        "write.html",
        text=text,
        articles=articles,
        longest=LONGEST_REQUEST,
        choices=commissions.workflow_choices(app),
        unasked=app.store.preferences.get("write_unasked"),
        has_model=app.settings.llm is not None,
        stories=[] if articles else commissions.suggested_stories(app),
        tags=[] if articles else app.store.counts.recent_tags(300, TAGS),
        unfinished=commissions.unfinished_runs(app),
        drafts=[(draft, app.store.posts.publication(draft.post.id)) for draft in drafts[:DRAFTS]],
        has_older=len(drafts) > DRAFTS,
    )


@blueprint.post("/write")
def start() -> Response:
    app, unasked = current(), "unasked" in request.form
    asked = Request(typed("request"), tuple(map(as_number, request.form.getlist("article"))))
    name = typed("workflow") or commissions.USUAL_WORKFLOW
    if commissions.needs_topic(app.runner.workflows.load(name)) and not (asked.text or asked.article_ids):
        raise BadInput(_("Say what to write about."))
    if len(asked.text) > LONGEST_REQUEST:
        raise BadInput(_("A request may have %(most)d characters at most.", most=LONGEST_REQUEST))
    app.store.preferences.set("write_unasked", unasked)
    return launch(app.runner.create(name, asked, review=not unasked))


def _asked_for() -> tuple[str, list[Article] | None]:
    """The request's text and, where the address names a set of articles, those."""
    app, given = current(), request.args
    if (story := number("story")) is not None:
        articles = commissions.chosen_articles(app, Selection(story=story, muted=False))
        return Story(story, tuple(articles)).headline if articles else "", articles
    if query := given.get("q", "").strip():
        return query, commissions.found_articles(app, query)
    if "starred" in given:
        return "", commissions.chosen_articles(app, Selection("starred"))
    return given.get("topic") or given.get("tag", ""), None
