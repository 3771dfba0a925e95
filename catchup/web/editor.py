"""The editor and earlier versions. Saving and checking are separate requests, so no check can lose an edit."""

from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from catchup.app import posts
from catchup.errors import CatchUpError
from catchup.store.posts import Version
from catchup.web.common import as_number, current, go, go_back, number
from catchup.web.i18n import _, translated
from catchup.web.posts import latest

blueprint = Blueprint("editor", __name__, url_prefix="/posts/<post_id>")


@blueprint.get("/edit")
def page(post_id: str) -> str:
    return render_template("editor.html", version=latest(post_id))


@blueprint.post("/edit")
def save(post_id: str) -> ResponseReturnValue:
    """Answers the editor's script with JSON, and a plain form with the post's page."""
    form, post = request.form, latest(post_id).post
    try:
        saved = posts.save_edit(
            current(), post.id, form["title"], form["body"], base=number("version") or 0, anyway="anyway" in form
        )
    except CatchUpError as error:
        if not _from_script():
            raise
        conflict = isinstance(error, posts.EditedElsewhere)
        return {"error": translated(str(error)), "conflict": conflict}, 409 if conflict else 400
    return _state(saved) if _from_script() else go(url_for("posts.page", post_id=post.id))


@blueprint.post("/check")
def check(post_id: str) -> ResponseReturnValue:
    checked = posts.check_edits(current(), latest(post_id).post.id)
    return _state(checked) if _from_script() else go_back()


@blueprint.get("/versions")
@blueprint.get("/versions/<version_id>")
def versions(post_id: str, version_id: str | None = None) -> str:
    newest = latest(post_id)
    return render_template(
        "versions.html",
        versions=current().store.posts.versions(newest.post.id),
        shown=_version(post_id, version_id) if version_id else newest,
    )


@blueprint.post("/versions/<version_id>/restore")
def restore(post_id: str, version_id: str) -> Response:
    post = _version(post_id, version_id).post
    current().store.posts.save(post, current().clock(), "restored")
    return go(url_for("posts.page", post_id=post.id), _("Restored. The version that it replaced is kept."))


def _version(post_id: str, version_id: str) -> Version:
    return current().store.posts.version(as_number(post_id), as_number(version_id)) or abort(404)


def _from_script() -> bool:
    return request.accept_mimetypes.best == "application/json"


def _state(version: Version) -> dict[str, Any]:
    post = version.post
    return {
        "version": version.id,
        "unchecked": len(post.unchecked),
        "flagged": _("%(num)d flagged", num=len(post.flags)) if post.flags else "",
        "preview": render_template("parts/preview.html", draft=post),
    }
