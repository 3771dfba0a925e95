"""Managing subscriptions and folders."""

import sqlite3
from contextlib import suppress
from itertools import groupby

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from catchup.app import subscriptions, work
from catchup.errors import BadInput
from catchup.store.feeds import Feed
from catchup.web.common import as_number, attachment, current, go, go_back, typed
from catchup.web.i18n import _, ngettext

blueprint = Blueprint("feeds", __name__)


@blueprint.before_app_request
def _follow_hand_edits() -> None:
    if request.endpoint != "static":
        with suppress(sqlite3.OperationalError):  # on a full disk, what is stored can still be read
            subscriptions.sync(current())


@blueprint.get("/feeds")
def page() -> str:
    app = current()
    feeds = sorted(subscriptions.listing(app), key=lambda feed: (not feed.folder, feed.folder, feed.title.casefold()))
    working = [feed for feed in feeds if not feed.error]
    return render_template(
        "feeds.html",
        broken=[feed for feed in feeds if feed.error],
        groups=[(folder, list(members)) for folder, members in groupby(working, lambda feed: feed.folder)],
        folders=_folders(feeds),
        unread=app.store.counts.by_feed(),
    )


@blueprint.post("/feeds")
def add() -> ResponseReturnValue:
    feed = subscriptions.add(current(), typed("url"))
    return go_back(_("Added %(title)s.", title=feed.title[:100]))


@blueprint.get("/feeds/<feed_id>")
def edit_page(feed_id: str) -> str:
    return render_template("feed.html", feed=_feed(feed_id), folders=_folders(current().store.feeds.subscribed()))


@blueprint.post("/feeds/<feed_id>")
def edit(feed_id: str) -> ResponseReturnValue:
    feed = _feed(feed_id)
    before = {"url": feed.url, "title": feed.title, "folder": feed.folder or "", "full_text": feed.full_text or ""}
    changes = {name: typed(name) or None for name, value in before.items() if typed(name) != value}
    subscriptions.edit(current(), feed.id, **changes)
    return go(url_for(".page"), _("Saved."))


@blueprint.post("/feeds/<feed_id>/remove")
def remove(feed_id: str) -> ResponseReturnValue:
    feed = _feed(feed_id)
    subscriptions.remove(current(), feed.id)
    return go(url_for(".page"), _("Removed %(title)s.", title=feed.title[:100]))


@blueprint.post("/folders")
def rename_folder() -> ResponseReturnValue:
    subscriptions.rename_folder(current(), request.form["old"], typed("new") or None)
    return go(url_for(".page"), _("Saved."))


@blueprint.post("/opml")
def import_opml() -> ResponseReturnValue:
    if not (upload := request.files.get("file")):
        raise BadInput(_("Choose an OPML file first."))
    report = subscriptions.import_opml(current(), upload.read())
    told = [ngettext("Imported %(num)d feed.", "Imported %(num)d feeds.", report.added)]
    if report.already:
        told.append(_("Already here: %(count)d.", count=report.already))
    if report.skipped:
        told.append(
            _("Skipped: %(count)d, such as %(first)s", count=len(report.skipped), first=report.skipped[0][:200])
        )
    return go_back(" ".join(told))


@blueprint.get("/opml")
def export_opml() -> ResponseReturnValue:
    return attachment(subscriptions.export_opml(current()), "text/x-opml", "catchup.opml")


@blueprint.post("/refresh")
def refresh() -> ResponseReturnValue:
    app = current()
    report = work.poll(app, everything=True)
    app.work_wanted.set()
    if report.offline:
        return go_back(_("CatchUp seems to be offline."))
    if report.all_failed:
        return go_back(_("No feed could be fetched. The feeds page says why."))
    found = ngettext("%(num)d new article.", "%(num)d new articles.", report.new)
    return go_back(found if report.new else _("Nothing new."))


def _feed(feed_id: str) -> Feed:
    return current().store.feeds.get(as_number(feed_id)) or abort(404)


def _folders(feeds: list[Feed]) -> list[str]:
    return sorted({feed.folder for feed in feeds if feed.folder})
