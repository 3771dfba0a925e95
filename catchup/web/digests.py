"""The digests, where they are delivered, and their Atom feed."""

import hmac

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from catchup.app import daily, delivering, digests, recipients
from catchup.store.digests import Digest
from catchup.web.access import SelfGuarded
from catchup.web.common import as_number, attachment, current, go, go_back, number, public_address, typed
from catchup.web.i18n import _
from catchup.writing.digest.mail import as_atom
from catchup.writing.digest.markdown import as_markdown

A_PAGE = 20
FEED_SECRET = "digest_feed"  # its key among the preferences

blueprint = Blueprint("digests", __name__, url_prefix="/digests")
feed = SelfGuarded("feed", __name__)
blueprint.register_blueprint(feed)


@blueprint.get("")
def index() -> str:
    app = current()
    found = app.store.digests.recent(A_PAGE + 1, number("before"))
    return render_template(
        "digests.html",
        digests=found[:A_PAGE],
        has_older=len(found) > A_PAGE,
        next_time=daily.next_time(app),
        failures=delivering.failures(app),
        has_targets=bool(app.settings.digest.deliver),
    )


@blueprint.post("")
def make() -> ResponseReturnValue:
    app = current()
    run_id = digests.new_run(app)
    app.runner.launch(run_id).join(3)  # without a model it is done by then
    return go(url_for(".making", run_id=run_id))


@blueprint.get("/making/<run_id>")
def making(run_id: str) -> ResponseReturnValue:
    app = current()
    run = app.runner.get(as_number(run_id))
    if run.status == "running":
        return render_template("digest_making.html", run=run)
    if digest := digests.made_by(app, run):
        return go(url_for(".show", digest_id=digest.id))
    return go(url_for(".index"), _("There is nothing new since the last digest."))


@blueprint.get("/<digest_id>")
def show(digest_id: str) -> str:
    app, digest = current(), _digest(digest_id)
    ids = [source.article_id for item in digest.items + digest.rest for source in item.sources]
    return render_template(
        "digest.html",
        digest=digest,
        stored={article.id for article in app.store.articles.by_ids(ids)},
        deliveries=delivering.deliveries(app, digest.id),
        target_count=len(set(app.settings.digest.deliver)),
        run_id=app.store.digests.run_id(digest.id),
    )


@blueprint.get("/<digest_id>/markdown")
def download(digest_id: str) -> ResponseReturnValue:
    digest = _digest(digest_id)
    return attachment(as_markdown(digest), "text/markdown", f"digest-{digest.made:%Y-%m-%d}.md")


@blueprint.post("/<digest_id>/send")
def send(digest_id: str) -> ResponseReturnValue:
    outcomes = delivering.send(current(), _digest(digest_id).id)
    everywhere = all(delivery.sent for _target, delivery in outcomes)
    return go_back(_("Sent.") if everywhere else _("It could not be sent everywhere."))


@blueprint.get("/delivery")
def delivery() -> str:
    app = current()
    return render_template(
        "delivery.html",
        targets=delivering.targets(app),
        failures=delivering.failures(app),
        feed_address=public_address(url_for(".feed.atom", secret=app.store.preferences.secret(FEED_SECRET))),
    )


@blueprint.post("/delivery")
def add_target() -> ResponseReturnValue:
    recipients.add_target(current(), typed("address"))
    return go(url_for(".delivery"), _("Added. Send a test to see that it works."))


@blueprint.post("/delivery/test")
def test_target() -> ResponseReturnValue:
    recipients.send_test(current(), typed("target"))
    return go(url_for(".delivery"), _("The test was sent."))


@blueprint.post("/delivery/remove")
def remove_target() -> ResponseReturnValue:
    recipients.remove_target(current(), typed("target"))
    return go(url_for(".delivery"), _("The address is removed."))


@blueprint.post("/delivery/feed")
def renew_feed() -> ResponseReturnValue:
    current().store.preferences.set(FEED_SECRET, None)
    return go(url_for(".delivery"), _("The feed has a new address. The old one no longer works."))


@feed.get("/feed/<secret>.xml")
def atom(secret: str) -> Response:
    app = current()
    if not hmac.compare_digest(secret.encode(), app.store.preferences.secret(FEED_SECRET).encode()):
        abort(404)
    recent, page = app.store.digests.recent(A_PAGE), public_address(url_for("digests.index"))
    response = Response(as_atom(recent, page, app.clock(), app.home.templates("mail")), mimetype="application/atom+xml")
    response.add_etag()
    response.make_conditional(request)
    return response


def _digest(digest_id: str) -> Digest:
    return (current().store.digests.get(as_number(digest_id)) if digest_id.isdecimal() else None) or abort(404)
