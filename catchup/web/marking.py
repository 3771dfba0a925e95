"""Marking articles: one row at a time, many at once, and undoing that."""

from flask import Blueprint, abort, render_template, request, session
from flask.typing import ResponseReturnValue

from catchup.store.marks import Change
from catchup.web.common import as_number, current, go_back, is_htmx, number
from catchup.web.i18n import _, ngettext
from catchup.web.lists import selected

blueprint = Blueprint("marking", __name__)


@blueprint.post("/marks")
def mark() -> ResponseReturnValue:
    """A row may hold a whole story: all of it is read together, and a star goes to its first article."""
    app, ids = current(), _ids()
    match request.form.get("mark"):
        case "read" | "unread" as state:
            app.store.marks.set(ids, read=state == "read")
        case "starred" | "unstarred" as state:
            app.store.marks.set(ids[:1], starred=state == "starred")
        case "opened":
            app.store.marks.set(ids[:1], read=True)
            app.store.interests.note(ids[0], "opened", app.clock())
        case _:
            abort(400)
    if not is_htmx():
        return go_back()
    articles = app.store.articles.by_ids(ids) or abort(404)
    return render_template("parts/marks.html", articles=articles, unread=app.store.counts.unread())


@blueprint.post("/marks/these")
def read_these() -> ResponseReturnValue:
    return _report(current().store.marks.set(_ids(), read=True))


@blueprint.post("/marks/all")
def read_all() -> ResponseReturnValue:
    up_to_id = as_number(request.form["up_to"])
    return _report(current().store.marks.set_all(selected("unread", up_to_id), read=True))


@blueprint.post("/marks/less")
def less_like_this() -> ResponseReturnValue:
    app, ids = current(), _ids()
    app.store.interests.note(ids[0], "less", app.clock())
    _offer_undo(app.store.marks.set(ids, read=True), less=ids[0])
    return go_back(_("You will see less like this."))


@blueprint.post("/undo")
def undo() -> ResponseReturnValue:
    store = current().store
    if article_id := number("less"):
        store.interests.withdraw(article_id, "less")
    undone = store.marks.undo(as_number(request.form["change"]))
    return go_back(_("Undone.") if undone else _("That can no longer be undone."))


def _ids() -> list[int]:
    return [as_number(given) for given in request.form["ids"].split(",")]


def _report(change: Change) -> ResponseReturnValue:
    _offer_undo(change)
    return go_back(ngettext("Marked %(num)d article as read.", "Marked %(num)d articles as read.", change.articles))


def _offer_undo(change: Change, **also: int) -> None:
    """The next page shows a form with these fields."""
    session["undo"] = {"change": change.id, "back": request.form.get("back", "/"), **also}
