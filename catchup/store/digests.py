"""Digests, and which articles they have dealt with."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime

from catchup.records import Selection
from catchup.store.database import Database, json_list
from catchup.store.interests import GLANCE, Glance
from catchup.store.posts import Reference
from catchup.store.selection import conditions
from catchup.store.serialising import from_json, to_json


@dataclass(frozen=True)
class Item:
    headline: str
    summary: str
    summary_by: str
    topic: str  # as a heading
    update: bool
    sources: tuple[Reference, ...]  # the one that the headline and summary are from comes first

    @property
    def lead(self) -> Reference:
        return self.sources[0]

    @property
    def outlets(self) -> dict[str, list[Reference]]:
        outlets: dict[str, list[Reference]] = {}
        for source in self.sources:
            outlets.setdefault(source.outlet, []).append(source)
        return outlets


@dataclass(frozen=True)
class Digest:
    id: int
    made: datetime  # in the owner's zone
    language: str
    items: tuple[Item, ...]  # the top stories, best first
    rest: tuple[Item, ...]
    unlisted: int  # how many more stories there were

    @property
    def sections(self) -> dict[str, list[Item]]:
        """The top stories by topic, in the order of each topic's best. Those with no topic come last."""
        sections: dict[str, list[Item]] = {}
        for item in sorted(self.items, key=lambda item: not item.topic):
            sections.setdefault(item.topic, []).append(item)
        return sections

    def __str__(self) -> str:
        return f"Digest {self.id}: {len(self.items)} stories, and {len(self.rest)} in brief"


@dataclass(frozen=True)
class Bookmark:
    """How far a digest got. It counts in article ids, which no clock can upset."""

    up_to_id: int = 0
    but_for: tuple[int, ...] = ()  # those that were still being analysed


class Digests:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, digest_id: int) -> Digest | None:
        return next(iter(self._where("id = ?", [digest_id])), None)

    def of_run(self, run_id: int) -> Digest | None:
        return next(iter(self._where("run_id = ?", [run_id])), None)

    def run_id(self, digest_id: int) -> int:
        return int(self._db.value("select run_id from digests where id = ?", [digest_id]))

    def recent(self, limit: int, before: int | None = None) -> list[Digest]:
        return self._where("id < coalesce(?, 1e18) order by id desc limit ?", [before, limit])

    def last_id(self) -> int:
        return int(self._db.value("select max(id) from digests") or 0)

    def scheduled_for(self, day: date) -> bool:
        """Whether the schedule has made this day's digest. Its runs' occasions begin with the date."""
        sql = """select 1 from runs join digests on run_id = runs.id
                 where occasion >= :day and occasion < :day || '~'"""
        return bool(self._db.value(sql, {"day": f"digest {day}"}))

    def unseen(self, since: datetime, limit: int) -> tuple[list[Glance], Bookmark]:
        """The newest unread articles that no digest has weighed, and the bookmark that comes after them."""
        stored = self._db.value("select bookmark from digests order by id desc limit 1")
        last = from_json(Bookmark, stored) if stored else Bookmark()
        up_to_id = max(last.up_to_id, self._db.value("select max(id) from articles") or 0)
        where, parameters = conditions(Selection("unread", since=since, muted=False, up_to_id=up_to_id))
        sql = f"""select analysed, {GLANCE} from articles
                  where {where} and (+articles.id > ? or +articles.id in (select value from json_each(?)))
                  order by date desc limit ?"""
        rows = self._db.read(sql, [*parameters, last.up_to_id, json_list(last.but_for), limit]).fetchall()
        waiting = tuple(row["id"] for row in rows if not row["analysed"])
        return [Glance._make(row[1:]) for row in rows if row["analysed"]], Bookmark(up_to_id, waiting)

    def known(self, stories: Iterable[int]) -> dict[int, list[int]]:
        """The articles of each story that the user has read or had in a digest, newest first."""
        sql = """select story, id from articles where story in (select value from json_each(?))
                 and (read or id in (select article_id from digest_articles)) order by date desc, id desc"""
        known: dict[int, list[int]] = {}
        for story, article_id in self._db.read(sql, [json_list(stories)]):
            known.setdefault(story, []).append(article_id)
        return known

    def save(self, digest: Digest, run_id: int, bookmark: Bookmark) -> Digest:
        """Returns it with its id."""
        told = json_list(source.article_id for item in digest.items + digest.rest for source in item.sources)
        with self._db.write() as db:
            # Not the highest id that is stored: a restore skips those given out since its backup.
            given_out = self._db.value("select seq from sqlite_sequence where name = 'digests'") or 0
            saved = replace(digest, id=given_out + 1)
            content, mark = to_json(saved), to_json(bookmark)
            db.table("digests").insert({"id": saved.id, "run_id": run_id, "content": content, "bookmark": mark})
            sql = """insert or ignore into digest_articles
                     select id, ? from articles where id in (select value from json_each(?))"""
            db.execute(sql, [saved.id, told])
        return saved

    def _where(self, test: str, parameters: list[int | None]) -> list[Digest]:
        contents = self._db.column(f"select content from digests where {test}", parameters)
        return [from_json(Digest, content) for content in contents]
