"""What the user opens, stars and wants less of, and the articles to weigh against it."""

import json
from collections.abc import Iterable
from datetime import datetime
from typing import Literal, NamedTuple

from catchup.clock import to_seconds
from catchup.records import Selection
from catchup.store.database import Database, json_list
from catchup.store.selection import newest_first

Signal = Literal["opened", "starred", "less"]
GLANCE = "articles.id, story, feed_id, topic, tags, articles.date, arrived, articles.title"


class Glance(NamedTuple):
    """The little that ranking needs of an article, so that thousands are quick to read. Times are in seconds."""

    id: int
    story: int | None
    feed_id: int
    topic: str | None
    tags_json: str | None
    date: int
    arrived: int
    title: str

    @property
    def tags(self) -> list[str]:
        return json.loads(self.tags_json) if self.tags_json else []


class Interests:
    def __init__(self, db: Database) -> None:
        self._db = db

    def note(self, article_id: int, signal: Literal["opened", "less"], now: datetime) -> None:
        with self._db.write() as db:
            sql = "replace into interests select id, ?, ? from articles where id = ?"
            db.execute(sql, [signal, to_seconds(now), article_id])

    def withdraw(self, article_id: int, signal: Signal) -> None:
        with self._db.write() as db:
            db.execute("delete from interests where article_id = ? and signal = ?", [article_id, signal])

    def forget(self) -> None:
        with self._db.write() as db:
            db.execute("delete from interests")

    def latest(self, limit: int) -> list[tuple[Signal, int, Glance]]:
        """Recent signals and their times. Stars come from the articles, so those made in other apps count too."""
        sql = f"""select * from (select signal, at, {GLANCE} from interests cross join articles on id = article_id
                                 order by at desc limit :limit)
                  union all select * from (select 'starred', arrived, {GLANCE} from articles where starred
                                           order by date desc limit :limit)"""
        return [(signal, at, Glance(*rest)) for signal, at, *rest in self._db.read(sql, {"limit": limit})]

    def finished_stories(self, since: datetime) -> dict[int, float]:
        """The stories that the user read or dismissed, and up to what time of arrival that holds."""
        sql = """select story, max(iif(signal = 'less', 1e18, at))
                 from interests indexed by interests_by_time cross join articles on id = article_id
                 where at >= ? and read and story is not null group by story"""
        return dict(self._db.read(sql, [to_seconds(since)]))

    def glances(self, selection: Selection, limit: int) -> list[Glance]:
        """Newest first."""
        return list(map(Glance._make, self._db.read(*newest_first(GLANCE, selection, limit))))

    def breadths(self, stories: Iterable[int]) -> dict[int, int]:
        """How many feeds cover each story, where that is more than one."""
        sql = """select story, count(distinct feed_id) as feeds from articles
                 where story in (select value from json_each(?)) and not muted group by story having feeds > 1"""
        return dict(self._db.read(sql, [json_list(stories)]))
