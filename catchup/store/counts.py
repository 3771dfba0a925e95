"""How many articles there are where."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from catchup.clock import to_seconds
from catchup.store.database import Database, json_list

Kind = Literal["all", "feed", "folder", "topic", "tag"]
DAY = 86_400


@dataclass(frozen=True, slots=True)
class Count:
    key: str  # what a list is filtered by
    name: str
    unread: int


class Counts:
    def __init__(self, db: Database) -> None:
        self._db = db

    def unread(self, kind: Kind = "all", key: str | int = "") -> int:
        return self._db.value("select unread from unread_counts where kind = ? and name = ?", [kind, str(key)]) or 0

    def starred(self) -> int:
        return int(self._db.value("select count(*) from articles where starred"))

    def unchecked_feeds(self) -> int:
        return int(self._db.value("select count(*) from feeds where subscribed and checked is null and error is null"))

    def largest(self, kind: Literal["folder", "topic", "tag"], limit: int) -> list[Count]:
        # The kind is written out so that SQLite can choose the partial index.
        sql = f"select name, name, unread from unread_counts where kind = '{kind}' and unread > 0"
        return [Count(*row) for row in self._db.read(f"{sql} order by unread desc limit ?", [limit])]

    def feeds(self, folder: str | None, limit: int) -> list[Count]:
        """Feeds that have unread articles, in a folder or anywhere."""
        sql = """select name, title, unread from unread_counts cross join feeds on feeds.id = name
                 where kind = 'feed' and unread > 0 and (:folder is null or folder = :folder) limit :limit"""
        return [Count(*row) for row in self._db.read(sql, {"folder": folder, "limit": limit})]

    def by_feed(self) -> dict[int, int]:
        return dict(self._db.read("select cast(name as integer), unread from unread_counts where kind = 'feed'"))

    def quiet_feeds(self, feed_ids: set[int], since: datetime, at_most: int) -> set[int]:
        """Those of the feeds that have published no more than this."""
        sql = """select value from json_each(?) where not exists
                 (select 1 from articles where feed_id = value and date >= ? limit 1 offset ?)"""
        return set(self._db.column(sql, [json_list(feed_ids), to_seconds(since), at_most]))

    def recent_tags(self, articles: int, limit: int) -> list[str]:
        """The commonest tags of the newest few articles."""
        sql = """select tag from (select id from articles where not muted order by date desc limit ?)
                 cross join article_tags on article_id = id group by tag order by count(*) desc, tag limit ?"""
        return self._db.column(sql, [articles, limit])

    def tag_by_day(self, tag: str, until: datetime, days: int) -> list[int]:
        """How many articles had the tag in each 24 hours, oldest first."""
        starts = [to_seconds(until) - day * DAY for day in range(days, 0, -1)]
        sql = """select (select count(*) from article_tags where tag = ? and date > value and date <= value + ?)
                 from json_each(?)"""
        return self._db.column(sql, [tag, DAY, json_list(starts)])
