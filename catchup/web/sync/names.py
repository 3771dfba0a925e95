"""How the API names streams and items, and reading the parameters that apps send. Nothing here does I/O."""

import re
from collections.abc import Callable

from werkzeug.datastructures import MultiDict

from catchup.errors import BadInput
from catchup.store.sync import Listing, Place, Stream

FindFeed = Callable[[str], int | None]

ITEM = "tag:google.com,2005:reader/item/"
STATE = "user/-/state/com.google/"
LABEL = "user/-/label/"
READING_LIST = f"{STATE}reading-list"
EVERYTHING, READ, STARRED = Stream("all"), Stream("read"), Stream("starred")
USUAL_PAGE = 20
MOST_FILTERS = 100

_STATES = {"reading-list": EVERYTHING, "read": READ, "starred": STARRED, "kept-unread": ~READ, "unread": ~READ}
_USERS_STREAM = re.compile(r"user/(?:-|[0-9]+)/(state/[^/]+|label)/(.+)", re.S)
# Reeder sends the 16 hexadecimal digits alone, and NetNewsWire the long form without its zeros.
_ITEM_ID = re.compile(rf"{re.escape(ITEM)}([0-9a-f]{{1,16}})|([0-9a-f]{{16}})|([0-9]{{1,19}})", re.I | re.A)
_NUMBER = re.compile(r"(-?[0-9]{1,19})(?:\.[0-9]*)?")
_PLACE = re.compile(r"(-?[0-9]{1,18})_([0-9]{1,18})")
_YEAR_5000 = 10**11


def long_id(article_id: int) -> str:
    return f"{ITEM}{article_id:016x}"


def article_id(text: str) -> int:
    if not (found := _ITEM_ID.fullmatch(text.strip())):
        raise _refusal(text, "an item's id")
    return int(found[3]) if found[3] else int(found[1] or found[2], 16)


def feed_name(feed_id: int) -> str:
    return f"feed/{feed_id}"


def continuation(place: Place) -> str:
    return f"{place.date}_{place.article_id}"


def folder(name: str) -> str | None:
    found = _USERS_STREAM.fullmatch(name)
    return found[2] if found and found[1] == "label" else None


def state(name: str) -> Stream | None:
    """None for the states that CatchUp does not keep, such as the `broadcast` that Newsboat asks for."""
    found = _USERS_STREAM.fullmatch(name)
    return _STATES.get(found[2]) if found and found[1] == "state/com.google" else None


def stream(name: str, find_feed: FindFeed) -> Stream:
    if name.startswith("feed/"):
        feed_id = find_feed(name.removeprefix("feed/"))
        return Stream("feed", feed_id) if feed_id else ~EVERYTHING
    if not _USERS_STREAM.fullmatch(name):
        raise _refusal(name, "a stream")
    return Stream("folder", label) if (label := folder(name)) else state(name) or ~EVERYTHING


def seconds(text: str | None) -> int | None:
    """A time in seconds, milliseconds or microseconds. Zero stands for none."""
    moment = _number(text)
    while moment >= _YEAR_5000:
        moment //= 1000
    return moment if moment > 0 else None


def listing(name: str, given: MultiDict[str, str], find_feed: FindFeed, largest: int) -> Listing:
    """A page larger than `largest` is cut, not refused: the continuation leads to the rest."""
    included, excluded = (list(filter(None, given.getlist(key))) for key in ("it", "xt"))
    if len(included) + len(excluded) > MOST_FILTERS:
        raise BadInput(f"A request may have {MOST_FILTERS} filters at most.")
    streams = [stream(other, find_feed) for other in (name, *included)]
    streams += [~stream(other, find_feed) for other in excluded]
    size = _number(given.get("n")) or USUAL_PAGE
    return Listing(
        tuple(streams),
        since=seconds(given.get("ot")),
        until=seconds(given.get("nt")),
        oldest_first=given.get("r") == "o",
        after=_place(given.get("c")),
        limit=size if 0 < size < largest else largest,
    )


def _number(text: str | None) -> int:
    if not (found := _NUMBER.fullmatch(text or "0")):
        raise _refusal(text or "", "a number")
    return int(found[1])


def _place(text: str | None) -> Place | None:
    if not text:
        return None
    if not (found := _PLACE.fullmatch(text)):
        raise _refusal(text, "a continuation from this server")
    return Place(int(found[1]), int(found[2]))


def _refusal(text: str, expected: str) -> BadInput:
    return BadInput(f"“{text[:60]}” is not {expected}.")
