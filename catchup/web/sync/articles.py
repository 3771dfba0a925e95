"""Listing, fetching and marking articles."""

from dataclasses import replace
from typing import Any

from flask import Response, request

from catchup.app.sync import offer_articles
from catchup.clock import to_seconds
from catchup.errors import BadInput
from catchup.store.sync import Listing
from catchup.web.common import current
from catchup.web.sync import items, names
from catchup.web.sync.feeds import find_feed
from catchup.web.sync.routing import Routes, plain

MOST_IDS = 200_000  # what RSS Guard asks for
MOST_ITEMS = 1000  # in a page of a stream
MOST_ITEMS_BY_ID = 5000

blueprint = Routes("articles", __name__)
blueprint.before_request(lambda: offer_articles(current()))


@blueprint.call("stream/items/ids")
def item_ids() -> dict[str, Any]:
    ids, more = _page(_asked_stream(), MOST_IDS)
    return {"itemRefs": [{"id": str(article_id)} for article_id in ids], **more}


@blueprint.call("stream/items/contents")
def item_contents() -> dict[str, Any]:
    ids = _asked_ids()
    if len(ids) > MOST_ITEMS_BY_ID:
        raise BadInput(f"Ask for {MOST_ITEMS_BY_ID:,} items at a time, or fewer.")
    return _contents(names.READING_LIST, ids)


@blueprint.call("stream/contents")
@blueprint.call("stream/contents/")
@blueprint.call("stream/contents/<path:name>")
def stream_contents(name: str = "") -> dict[str, Any]:
    name = name or _asked_stream()
    ids, more = _page(name, MOST_ITEMS)
    return _contents(name, ids) | more


@blueprint.call("/reader/atom/<path:name>")
def atom(name: str) -> Response:
    found = items.load(current(), _page(name, MOST_ITEMS)[0])
    title = found[0].feed.title if found and name.startswith("feed/") else name.rpartition("/")[2]
    return Response(items.as_atom(name, title, found, current().clock()), mimetype="application/atom+xml")


@blueprint.call("edit-tag")
def mark() -> Response:
    """Other tags are ignored, such as the `tracking-kept-unread` that Newsboat adds."""
    removed, added = (filter(None, map(names.state, request.values.getlist(key))) for key in ("r", "a"))
    marks = {state.kind: not state.inverted for state in (*(~state for state in removed), *added)}
    current().store.marks.set(_asked_ids(), read=marks.get("read"), starred=marks.get("starred"))
    return plain("OK")


@blueprint.call("mark-all-as-read")
def mark_all_read() -> Response:
    store, stream = current().store, names.stream(request.values.get("s", ""), find_feed)
    unread = store.sync.places(Listing((stream, ~names.READ), until=names.seconds(request.values.get("ts"))))
    store.marks.set((place.article_id for place in unread), read=True)
    return plain("OK")


def _asked_stream() -> str:
    return request.values.get("s") or names.READING_LIST


def _asked_ids() -> list[int]:
    return list(dict.fromkeys(map(names.article_id, filter(None, request.values.getlist("i")))))


def _page(name: str, largest: int) -> tuple[list[int], dict[str, str]]:
    """The ids, and the continuation unless this is the last page."""
    listing = names.listing(name, request.values, find_feed, largest)
    size = listing.limit or largest
    places = current().store.sync.places(replace(listing, limit=size + 1))
    more = {"continuation": names.continuation(places[size - 1])} if len(places) > size else {}
    return [place.article_id for place in places[:size]], more


def _contents(name: str, ids: list[int]) -> dict[str, Any]:
    app = current()
    return {"id": name, "updated": to_seconds(app.clock()), "items": list(map(items.as_json, items.load(app, ids)))}
