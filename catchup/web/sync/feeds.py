"""Subscriptions and folders, which the API calls labels."""

import re
from collections import defaultdict
from typing import Any

from flask import Response, request

from catchup.app import subscriptions
from catchup.app.sync import offer_articles
from catchup.errors import BadInput, CatchUpError
from catchup.store.feeds import Feed
from catchup.store.sync import Unread
from catchup.text.urls import is_web
from catchup.web.common import current
from catchup.web.sync import names
from catchup.web.sync.items import site_of
from catchup.web.sync.routing import Routes, plain

blueprint = Routes("feeds", __name__)


def find_feed(key: str) -> int | None:
    """By its id, its address as apps are shown it, or its real address."""
    feeds = current().store.feeds
    if re.fullmatch("[0-9]{1,18}", key):
        return int(key)
    at_address = feeds.id_at(key) if is_web(key) else None
    return at_address or next((feed.id for feed in feeds.subscribed() if feed.url == key), None)


@blueprint.call("subscription/list")
def subscription_list() -> dict[str, Any]:
    return {"subscriptions": [_described(feed) for feed in subscriptions.listing(current())]}


@blueprint.call("subscription/quickadd")
def quick_add() -> dict[str, Any]:
    try:
        feed = subscriptions.add(current(), request.values.get("quickadd", "").removeprefix("feed/"))
    except CatchUpError as error:
        return {"numResults": 0, "error": str(error)}
    return {"numResults": 1, "query": feed.url, "streamId": names.feed_name(feed.id), "streamName": feed.title}


@blueprint.call("subscription/edit")
def edit_subscriptions() -> Response:
    app, action = current(), request.values.get("ac")
    keys = [name.removeprefix("feed/") for name in request.values.getlist("s")]
    if not keys or action not in ("subscribe", "edit", "unsubscribe"):
        raise BadInput("Give a feed as `s`, and subscribe, edit or unsubscribe as `ac`.")
    titles = dict(zip(keys, request.values.getlist("t"), strict=False))
    for key in keys:
        feed = app.store.feeds.get(find_feed(key) or 0)
        if action == "subscribe" and not (feed and feed.subscribed):
            feed = subscriptions.add(app, key)
        if not feed:
            raise BadInput("There is no such feed.")
        if action == "unsubscribe":
            subscriptions.remove(app, feed.id)
        elif changes := _changes(feed, titles.get(key)):
            subscriptions.edit(app, feed.id, **changes)
    return plain("OK")


@blueprint.call("subscription/import")
def import_opml() -> Response:
    subscriptions.import_opml(current(), request.get_data())
    return plain("OK")


@blueprint.call("tag/list")
def tag_list() -> dict[str, Any]:
    folders = sorted({feed.folder for feed in subscriptions.listing(current()) if feed.folder})
    labels = [{"id": names.LABEL + folder, "type": "folder"} for folder in folders]
    return {"tags": [{"id": f"{names.STATE}starred"}, *labels]}


@blueprint.call("rename-tag")
def rename_folder() -> Response:
    subscriptions.rename_folder(
        current(), _folder(request.values.get("s", "")), _folder(request.values.get("dest", ""))
    )
    return plain("OK")


@blueprint.call("disable-tag")
def remove_folders() -> Response:
    for folder in [_folder(name) for name in request.values.getlist("s")]:
        subscriptions.rename_folder(current(), folder, None)
    return plain("OK")


@blueprint.call("unread-count")
def unread_count() -> dict[str, Any]:
    app = current()
    offer_articles(app)
    feeds, by_feed = subscriptions.listing(app), app.store.sync.unread_by_feed()
    by_stream: dict[str, list[Unread]] = defaultdict(list, {names.READING_LIST: []})
    for feed in feeds:
        for name in (names.READING_LIST, names.feed_name(feed.id), feed.folder and names.LABEL + feed.folder):
            if name and feed.id in by_feed:
                by_stream[name].append(by_feed[feed.id])
    counts = [_total(name, parts) for name, parts in by_stream.items()]
    return {"max": counts[0]["count"], "unreadcounts": counts}


def _total(name: str, parts: list[Unread]) -> dict[str, Any]:
    latest = max((part.latest_offer for part in parts), default=0)
    return {"id": name, "count": sum(part.articles for part in parts), "newestItemTimestampUsec": str(latest * 10**6)}


def _described(feed: Feed) -> dict[str, Any]:
    return {
        "id": names.feed_name(feed.id),
        "title": feed.title,
        "categories": [{"id": names.LABEL + feed.folder, "label": feed.folder}] if feed.folder else [],
        "url": feed.url,
        "htmlUrl": site_of(feed),
        "iconUrl": "",
    }


def _changes(feed: Feed, title: str | None) -> dict[str, str | None]:
    """A feed is in one folder at most, so adding it to one moves it."""
    changes: dict[str, str | None] = {"title": title} if title and title != feed.title else {}
    if added := names.folder(request.values.get("a", "")):
        changes["folder"] = added
    elif feed.folder and feed.folder in map(names.folder, request.values.getlist("r")):
        changes["folder"] = None
    return changes


def _folder(name: str) -> str:
    if not (folder := names.folder(name)):
        raise BadInput(f"A folder is named {names.LABEL}NAME.")
    return folder
