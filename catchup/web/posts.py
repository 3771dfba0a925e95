"""A post: reading it, taking it away, and publishing it."""

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from catchup.app.publishing import publish
from catchup.delivery.publishing import slug
from catchup.store.posts import Post, Version
from catchup.web.citations import Cited, cited
from catchup.web.common import as_number, attachment, current, go
from catchup.web.i18n import _, translated
from catchup.writing import exporting

blueprint = Blueprint("posts", __name__, url_prefix="/posts/<post_id>")


def latest(post_id: str) -> Version:
    return current().store.posts.latest(as_number(post_id)) or abort(404)


@blueprint.app_template_global()
def post_text(post: Post) -> Cited:
    doubts = dict.fromkeys(post.unchecked, "") | {flag.text: translated(flag.reason) for flag in post.flags}
    return cited(post.body, post.references, post.statements, post.language, doubts)


@blueprint.get("")
def page(post_id: str) -> str:
    app, version = current(), latest(post_id)
    return render_template(
        "post.html",
        version=version,
        publication=app.store.posts.publication(version.post.id),
        can_publish=app.settings.publish is not None,
        usage=app.store.calls.usage(version.post.id),
        rich_text=exporting.as_rich_text(version.post, app.settings.zone),
        plain_text=exporting.as_markdown(version.post, app.settings.zone),
    )


@blueprint.get("/markdown")
def markdown(post_id: str) -> Response:
    version = latest(post_id)
    document = exporting.with_front_matter(version.post, version.saved, current().settings.zone)
    return attachment(document, "text/markdown", f"{slug(version.post.title)}.md")


@blueprint.get("/html")
def html(post_id: str) -> Response:
    post = latest(post_id).post
    return attachment(exporting.as_html(post, current().settings.zone), "text/html", f"{slug(post.title)}.html")


@blueprint.post("/publish")
def publish_post(post_id: str) -> Response:
    post = latest(post_id).post
    path = publish(current(), post.id, anyway="anyway" in request.form)
    return go(url_for("posts.page", post_id=post.id), _("Published as %(file)s.", file=path.name))


@blueprint.post("/delete")
def delete(post_id: str) -> Response:
    current().store.posts.delete(latest(post_id).post.id)
    return go(url_for("write.page"), _("The draft is deleted."))
