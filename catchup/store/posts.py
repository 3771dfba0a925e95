"""Posts, with every version and the quotations behind them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Literal

from pydantic import TypeAdapter

from catchup.clock import from_seconds, to_seconds
from catchup.store.database import Database, as_list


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

    def __str__(self) -> str:
        return f"“{self.title}”: {len(self.statements)} checked sentences from {len(self.references)} articles"


class Posts:
    def __init__(self, db: Database) -> None:
        self._db = db

    def save(self, post: Post, now: datetime) -> None:
        """Adds a version, and keeps its articles safe from clean-ups."""
        cited = as_list(reference.article_id for reference in post.references)
        with self._db.write() as db:
            if self.get(post.id) == post:
                return
            db.execute("insert or ignore into posts values (?, ?)", [post.id, to_seconds(now)])
            version = {"post_id": post.id, "saved": to_seconds(now), "content": _posts().dump_json(post).decode()}
            db.table("post_versions").insert(version)
            db.execute("insert or ignore into post_articles select value, ? from json_each(?)", [post.id, cited])
            db.execute("update articles set cited = 1 where id in (select value from json_each(?))", [cited])

    def get(self, post_id: int) -> Post | None:
        sql = "select content from post_versions where post_id = ? order by id desc limit 1"
        content = self._db.value(sql, [post_id])
        return _posts().validate_json(content) if content else None

    def written_about(self, stories: Iterable[int], *, but_for: int) -> dict[int, datetime]:
        """When each of these stories was last cited in another post, for those that were."""
        sql = """select story, max(posts.created) from articles
            join post_articles on article_id = articles.id join posts on posts.id = post_id
            where story in (select value from json_each(?)) and posts.id != ? group by story"""
        return {story: from_seconds(created) for story, created in self._db.read(sql, [as_list(stories), but_for])}


@cache
def _posts() -> TypeAdapter[Post]:
    return TypeAdapter(Post)
