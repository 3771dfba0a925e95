"""What a feed says, whatever its format, before it is cleaned."""

from dataclasses import dataclass

from catchup.records import Enclosure


@dataclass(frozen=True, slots=True)
class Item:
    guid: str | None
    link: str | None
    title: str  # plain text
    author: str
    dates: tuple[str | None, ...]  # as written, best first
    html: str
    base: str | None  # xml:base
    is_summary: bool  # the feed has no fuller form of it
    image: str | None
    enclosures: tuple[Enclosure, ...]


@dataclass(frozen=True, slots=True)
class Channel:
    title: str
    link: str | None
    items: tuple[Item, ...]
