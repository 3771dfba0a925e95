"""Posts, with every version and the quotations behind them."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from catchup.clock import from_seconds, to_seconds
from catchup.store.database import Database, json_list
from catchup.store.serialising import from_json, to_json

Origin = Literal["written", "edited", "restored"]


@dataclass(frozen=True)
class Reference:
    """An article as it was when it was cited."""

    article_id: int
    url: str | None
    title: str
    outlet: str
    date: datetime


@dataclass(frozen=True)
class Citation:
    article_id: int
    quote: str  # exactly as it stood in the article's text


@dataclass(frozen=True)
class Statement:
    """A sentence that states a fact, as plain text."""

    text: str
    citations: tuple[Citation, ...]
    across_languages: bool = False


@dataclass(frozen=True)
class Correction:
    """What the fact check did to one of the model's sentences."""

    action: Literal["rewritten", "replaced", "dropped"]
    original: str
    reason: str
    result: str = ""


@dataclass(frozen=True)
class Flag:
    """A sentence of the user's that no source supports."""

    text: str
    reason: str
    closest: Citation | None = None


@dataclass(frozen=True)
class Post:
    id: int
    title: str
    language: str
    body: str  # Markdown; [^1] cites the first reference
    references: tuple[Reference, ...]
    statements: tuple[Statement, ...]
    corrections: tuple[Correction, ...]
    kept: int  # how many of the model's sentences passed as they were
    written_by: str
    flags: tuple[Flag, ...] = ()
    unchecked: tuple[str, ...] = ()  # edited sentences that still await the check

    def __str__(self) -> str:
        return f"“{self.title}”: {len(self.statements)} checked sentences from {len(self.references)} articles"


@dataclass(frozen=True)
class Version:
    id: int  # new whenever the text changes
    origin: Origin
    begun: datetime
    saved: datetime
    post: Post


@dataclass(frozen=True)
class Publication:
    version_id: int
    path: Path
    fingerprint: str
    first: datetime


class Posts:
    def __init__(self, db: Database) -> None:
        self._db = db

    def save(self, post: Post, now: datetime, origin: Origin = "written", *, replacing: Version | None = None) -> None:
        """Adds a version, perhaps in place of the autosave before it."""
        with self._db.write() as db:
            if self.get(post.id) == post:
                return
            db.execute("insert or ignore into posts values (?, ?)", [post.id, to_seconds(now)])
            if replacing:
                db.execute("delete from post_versions where id = ?", [replacing.id])
            times = {"begun": to_seconds(replacing.begun if replacing else now), "saved": to_seconds(now)}
            db.table("post_versions").insert({"post_id": post.id, "origin": origin, "content": to_json(post), **times})
            self._keep_articles(post)

    def annotate(self, post_id: int, change: Callable[[Post], Post]) -> None:
        """Stores what the check found in whichever version is the latest by now."""
        with self._db.write() as db:
            if latest := self.latest(post_id):
                post = change(latest.post)
                db.execute("update post_versions set content = ? where id = ?", [to_json(post), latest.id])
                self._keep_articles(post)

    def delete(self, post_id: int) -> None:
        with self._db.write() as db:
            cited = json_list(self._db.column("select article_id from post_articles where post_id = ?", [post_id]))
            db.execute("delete from posts where id = ?", [post_id])
            sql = """update articles set cited = 0 where id in (select value from json_each(?))
                and not exists (select 1 from post_articles where article_id = articles.id)"""
            db.execute(sql, [cited])

    def get(self, post_id: int) -> Post | None:
        latest = self.latest(post_id)
        return latest.post if latest else None

    def latest(self, post_id: int) -> Version | None:
        return self._last("post_id = ?", [post_id])

    def as_written(self, post_id: int) -> Version | None:
        """The last version that a run made."""
        return self._last("post_id = ? and origin = 'written'", [post_id])

    def version(self, post_id: int, version_id: int) -> Version | None:
        return self._last("post_id = ? and id = ?", [post_id, version_id])

    def versions(self, post_id: int) -> list[Version]:
        """The newest first."""
        rows = self._db.read("select * from post_versions where post_id = ? order by id desc", [post_id])
        return [_to_version(row) for row in rows]

    def recent(self, limit: int, before: int | None = None) -> list[Version]:
        """The latest version of each post, the newest post first."""
        sql = """select post_versions.* from posts
            join post_versions on post_versions.id = (select max(id) from post_versions where post_id = posts.id)
            where :before is null or posts.id < :before order by posts.id desc limit :limit"""
        return [_to_version(row) for row in self._db.read(sql, {"before": before, "limit": limit})]

    def publication(self, post_id: int) -> Publication | None:
        row = self._db.read("select * from publications where post_id = ?", [post_id]).fetchone()
        if row is None:
            return None
        return Publication(row["version_id"], Path(row["path"]), row["fingerprint"], from_seconds(row["first"]))

    def set_publication(self, post_id: int, made: Publication) -> None:
        values = [post_id, made.version_id, str(made.path), made.fingerprint, to_seconds(made.first)]
        with self._db.write() as db:
            db.execute("replace into publications values (?, ?, ?, ?, ?)", values)

    def written_about(self, stories: Iterable[int], *, but_for: int) -> dict[int, datetime]:
        """When each of these stories was last cited in another post, for those that were."""
        sql = """select story, max(posts.created) from articles
            join post_articles on article_id = articles.id join posts on posts.id = post_id
            where story in (select value from json_each(?)) and posts.id != ? group by story"""
        return {story: from_seconds(created) for story, created in self._db.read(sql, [json_list(stories), but_for])}

    def _last(self, test: str, parameters: Sequence[int]) -> Version | None:
        row = self._db.read(f"select * from post_versions where {test} order by id desc limit 1", parameters).fetchone()
        return _to_version(row) if row else None

    def _keep_articles(self, post: Post) -> None:
        """Keeps what a post cites safe from clean-ups."""
        cited = json_list(reference.article_id for reference in post.references)
        with self._db.write() as db:
            db.execute("insert or ignore into post_articles select value, ? from json_each(?)", [post.id, cited])
            db.execute("update articles set cited = 1 where id in (select value from json_each(?))", [cited])


def _to_version(row: sqlite3.Row) -> Version:
    post = from_json(Post, row["content"])
    return Version(row["id"], row["origin"], from_seconds(row["begun"]), from_seconds(row["saved"]), post)
