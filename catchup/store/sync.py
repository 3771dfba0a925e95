"""The articles that apps can see. Times are in seconds, as apps give them.

An app fetches an article once, and afterwards asks only for what is newer than its last visit. So an article is held
back until it has its text and summary, and one that an app has missed is dated from when it is offered.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from catchup.store.database import Database, json_list

LONGEST_HOLD = 3600
LONGEST_WAIT_FOR_A_MODEL = 600
FEW = 5000  # articles that are quicker to sort than to find in order

_READY = f"""(abs(:now - arrived) >= {LONGEST_HOLD} or analysed and (page_due is null or page_tries > 0)
    and (:model is null or date < :model or read or summary_tries or :now - arrived >= {LONGEST_WAIT_FOR_A_MODEL}))"""
_HELD = "offers cross join articles on articles.id = article_id where at is null"
# Subqueries, not joins: SQLite then leaves each feed of a folder as soon as the page is full.
_SHOWN = "(starred or not muted and +feed_id in (select id from feeds where subscribed))"
_OFFERED_BETWEEN = "(select at from offers where article_id = articles.id) between ? and ?"
_TESTS = {
    "all": "true",
    "read": "read",
    "starred": "starred",
    "feed": "feed_id = ?",
    "folder": "feed_id in (select id from feeds where folder = ?)",
}
_END_OF_TIME = 2**62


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
        source = "articles"
        if self._has_few(listing):
            source = "offers cross join articles on id = article_id and at >= ?"
            parameters.insert(0, listing.since)
        order = "asc" if listing.oldest_first else "desc"
        sql = f"select date, id from {source} where {where} order by date {order}, id {order} limit ?"
        return list(map(Place._make, self._db.read(sql, [*parameters, listing.limit or -1])))

    def offered_at(self, ids: Iterable[int]) -> dict[int, int]:
        sql = "select article_id, at from offers where article_id in (select value from json_each(?)) and +at not null"
        return dict(self._db.read(sql, [json_list(ids)]))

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
    tests = [f"iif({_OFFERED_BETWEEN}, {_SHOWN}, false)"]  # in this order, which spares reading the article's row
    parameters: list[Any] = [listing.since or 0, listing.until or _END_OF_TIME]
    # The starred have the smallest index, and a "+" keeps SQLite from choosing a folder's instead.
    folder_hint = "+" if Stream("starred") in listing.streams else ""
    for kind, key, inverted in listing.streams:
        tests.append(("not " if inverted else folder_hint if kind == "folder" else "") + _TESTS[kind])
        parameters += [] if key is None else [key]
    if listing.after:
        tests.append(f"(date, id) {'>' if listing.oldest_first else '<'} (?, ?)")
        parameters += listing.after
    return " and ".join(tests), parameters
