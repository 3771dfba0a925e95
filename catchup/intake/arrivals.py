"""Where a new entry goes in the list, whether it starts as read, and whether its page is wanted."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from catchup.clock import to_seconds
from catchup.records import Entry
from catchup.store.arrivals import Arrival

BACKLOG_AGE = timedelta(days=7)
BACKLOG_PAGES = 100  # a feed that lists its whole archive does not get all of it crawled


def place(feed_id: int, entries: Sequence[Entry], now: datetime, *, first_fetch: bool, full_text: str) -> list[Arrival]:
    """Oldest first, so that ids follow the feed's own order where dates are equal or missing."""
    present, backlog_before = to_seconds(now), to_seconds(now - BACKLOG_AGE)
    dated = [(min(entry.traits.published or present, present), entry) for entry in entries]
    arrivals = []
    for rank, (date, entry) in enumerate(sorted(dated, key=lambda pair: -pair[0])):
        backlog = first_fetch and rank > 0 and date < backlog_before
        page = wants_page(entry, full_text) and not (backlog and rank >= BACKLOG_PAGES)
        arrivals.append(Arrival(feed_id, entry, date, read=backlog, wants_page=page))
    return arrivals[::-1]


def wants_page(entry: Entry, full_text: str) -> bool:
    """An entry that links only to its site's front page has no page of its own."""
    return entry.traits.link is not None and (full_text == "always" or (full_text == "auto" and entry.teaser))
