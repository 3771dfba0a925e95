"""The records that every part of CatchUp passes around."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple, Protocol, TypeVar

BUILT_IN = "built-in"
"""Stands where a model's name would, for text that the built-in engine made."""

Progress = Callable[[str, int, int], None]
"""Is told what is being done, how much of it is done, and how much there is."""


def no_progress(activity: str, done: int, total: int) -> None:
    """A Progress for callers with nobody to tell."""


@dataclass(frozen=True, slots=True)
class Enclosure:
    url: str
    media_type: str


@dataclass(frozen=True, slots=True)
class Article:
    """All that a list shows. The text is a separate Body, because lists never need it."""

    id: int
    feed_id: int
    feed_title: str
    url: str | None
    title: str
    author: str | None
    published: datetime | None  # the feed's own date
    date: datetime  # what it sorts by: its arrival, where the feed gave no date or one in the future
    arrived: datetime
    image: str | None
    enclosure: Enclosure | None
    read: bool
    starred: bool
    muted: bool
    language: str | None
    minutes: int | None  # reading time
    summary: str | None
    summary_by: str | None  # BUILT_IN or a model's name
    translated_title: str | None
    topic: str | None
    tags: tuple[str, ...]
    story: int | None
    copy_of: int | None
    translated: bool = False  # the summary is in another language than the article


class InAStory(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def story(self) -> int | None: ...


Member = TypeVar("Member", bound=InAStory)


def grouped_by_story(articles: Iterable[Member]) -> list[list[Member]]:
    """Each story takes the place of its first article. One that has no story yet stands alone."""
    stories: dict[int, list[Member]] = {}
    for article in articles:
        stories.setdefault(article.story or -article.id, []).append(article)
    return list(stories.values())


@dataclass(frozen=True, slots=True)
class Body:
    html: str  # sanitised
    text: str  # one paragraph a line


class PackedBody(NamedTuple):
    """A Body as it is stored and indexed. Worker processes make these, which leaves the one writer less to do."""

    html: bytes
    text: bytes
    words: str


class Traits(NamedTuple):
    """What a post may be recognised by. All but the date are digests."""

    guid: int | None
    link: int | None
    title: int | None
    published: int | None
    content: int | None


class Entry(NamedTuple):
    """A tuple, because thousands cross from the worker processes, and those pickle several times faster."""

    traits: Traits
    revision: int  # a digest of all that is shown
    url: str | None
    title: str
    author: str | None
    image: str | None
    enclosure: Enclosure | None
    body: PackedBody
    teaser: bool


@dataclass(frozen=True, slots=True)
class Selection:
    """Which articles are meant. Every field that is set must hold."""

    state: Literal["all", "unread", "read", "starred"] = "all"
    feed_id: int | None = None
    folder: str | None = None
    topic: str | None = None
    tag: str | None = None
    story: int | None = None
    since: datetime | None = None
    until: datetime | None = None
    muted: bool | None = None
    up_to_id: int | None = None  # spares whatever arrived after this article


EVERYTHING = Selection()


@dataclass(frozen=True, slots=True)
class Notice:
    """A standing condition that the user should know about, such as being offline."""

    key: str
    message: str  # a fixed sentence, so that the interface can translate it
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Usage:
    calls: int = 0
    tokens: int = 0
