"""The articles that apps can see. Times are in seconds, as apps give them.

An app fetches an article once, and afterwards asks only for what is newer than its last visit. So an article is held
back until it has its text and summary, and one that an app has missed is dated from when it is offered.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from catchup.store.database import Database, as_list

LONGEST_HOLD = 3600
LONGEST_WAIT_FOR_A_MODEL = 600
FEW = 5000  # articles that are quicker to sort than to find in order

_READY = f"""(abs(:now - arrived) >= {LONGEST_HOLD} or analysed and (page_due is null or page_tries > 0)
    and (:model is null or date < :model or read or summary_tries or :now - arrived >= {LONGEST_WAIT_FOR_A_MODEL}))"""
_HELD = "offers cross join articles on articles.id = article_id where at is null"
_SHOWN = "(articles.starred or feeds.subscribed and not articles.muted)"
_TESTS = {
    "all": "true",
    "read": "articles.read",
    "starred": "articles.starred",
    "feed": "articles.feed_id = ?",
    "folder": "articles.feed_id in (select id from feeds where folder = ?)",
}


class Stream(NamedTuple):
    """A set of articles or, inverted, all the others."""

    kind: Literal["all", "read", "starred", "feed", "folder"]
    key: int | str | None = None
    inverted: bool = False

    def __invert__(self) -> "Stream":
        return self._replace(inverted=not self.inverted)


class Place(NamedTuple):
    date: int
    article_id: int


@dataclass(frozen=True, slots=True)
class Listing:
    streams: tuple[Stream, ...]  # an article must be in each
    since: int | None = None
    until: int | None = None
    oldest_first: bool = False
    after: Place | None = None
    limit: int | None = None


class Unread(NamedTuple):
    articles: int
    latest_offer: int


class Sync:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._last_visit = 0

    def offer(self, now: int, *, model_since: int | None) -> None:
        """Offers what is ready and holds back the rest. A model will summarise what is dated from `model_since`."""
        values = {"now": now, "model": model_since, "visit": self._last_visit}
        new = "articles where id > (select coalesce(max(article_id), 0) from offers)"
        ready = f"select article_id from {_HELD} and {_READY}"
        if self._db.value(f"select exists (select 1 from {new}) or exists ({ready})", values):
            with self._db.write() as db:
                db.execute(f"update offers set at = :now where article_id in ({ready})", values)
                # An article can be stamped before a visit and yet be committed after it.
                at = f"case when not {_READY} then null when arrived between :visit and :now then arrived else :now end"
                db.execute(f"insert into offers select id, {at} from {new}", values)
        self._last_visit = now

    def places(self, listing: Listing) -> list[Place]:
        where, parameters = _conditions(listing)
        first, second = ("offers", "articles") if self._has_few(listing) else ("articles", "offers")
        order = "asc" if listing.oldest_first else "desc"
        sql = f"""select articles.date, articles.id from {first} cross join {second} on articles.id = offers.article_id
            cross join feeds on feeds.id = articles.feed_id where {where}
            order by articles.date {order}, articles.id {order} limit ?"""
        return list(map(Place._make, self._db.read(sql, [*parameters, listing.limit or -1])))

    def offered_at(self, ids: Iterable[int]) -> dict[int, int]:
        sql = "select article_id, at from offers where article_id in (select value from json_each(?)) and +at not null"
        return dict(self._db.read(sql, [as_list(ids)]))

    def unread_by_feed(self) -> dict[int, Unread]:
        held = dict(self._db.read(f"select feed_id, count(*) from {_HELD} and not read and not muted group by feed_id"))
        latest = """select at from entries cross join offers using (article_id)
            where feed_id = feeds.id order by entries.article_id desc limit 100"""
        sql = f"""select feeds.id, coalesce(unread, 0), (select coalesce(max(at), 0) from ({latest})) from feeds
            left join unread_counts on kind = 'feed' and name = cast(feeds.id as text) where subscribed"""
        return {feed: Unread(unread - held.get(feed, 0), at) for feed, unread, at in self._db.read(sql)}

    def _has_few(self, listing: Listing) -> bool:
        sql = "select 1 from offers where at >= ? limit 1 offset ?"
        return listing.since is not None and not self._db.value(sql, [listing.since, FEW])


def _conditions(listing: Listing) -> tuple[str, list[Any]]:
    tests = [_SHOWN, "+offers.at not null"]
    parameters: list[Any] = []
    for stream in listing.streams:
        tests.append(f"{'not ' if stream.inverted else ''}{_TESTS[stream.kind]}")
        parameters += [] if stream.key is None else [stream.key]
    for test, moment in (("offers.at >= ?", listing.since), ("offers.at <= ?", listing.until)):
        if moment is not None:
            tests.append(test)
            parameters.append(moment)
    if listing.after:
        tests.append(f"(articles.date, articles.id) {'>' if listing.oldest_first else '<'} (?, ?)")
        parameters += listing.after
    return " and ".join(tests), parameters
