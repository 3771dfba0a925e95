"""OPML in and out. Exports are often not well formed, so they are read as tag soup rather than as XML."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from xml.sax.saxutils import quoteattr

from feedparser.encodings import convert_to_utf8

from catchup.errors import BadInput
from catchup.intake.titles import plain_title, unescaped
from catchup.store.feeds import Feed
from catchup.text.plain import one_line
from catchup.text.urls import masked, typed_address, without_login

MAX_BYTES = 10_000_000
MAX_FEEDS = 10_000
MAX_DEPTH = 50

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
_OUTLINE = re.compile(r"<(/?)outline\b", re.I)
# A value ends at the quotation mark that the next attribute, or the end of the tag, follows.
_ATTRIBUTE = re.compile(
    r"""\s*+([\w:.-]++)\s*+=\s*+(?:(["'])(.*?)\2(?=\s*+(?:[\w:.-]++\s*+=\s*+["'\w]|/?\s*+>|\Z))|([^\s"'>]+?)(?=\s|/?>))""",
    re.S,
)


@dataclass(frozen=True, slots=True)
class Outline:
    url: str
    title: str | None
    folder: str | None


def read_opml(data: bytes) -> tuple[list[Outline], list[str]]:
    """The feeds, and a description of each outline that is none."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"The file is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    text = _COMMENT.sub("", convert_to_utf8({}, data, {}).decode())
    _, *pieces = _OUTLINE.split(text)
    if not pieces and "<opml" not in text.lower():
        raise BadInput("This is not an OPML file: it has no <outline> elements.")
    tree = _Tree()
    for closing, markup in zip(pieces[::2], pieces[1::2], strict=True):
        tree.close() if closing else tree.open(*_attributes(markup))
    return tree.feeds, tree.skipped


def write_opml(feeds: Iterable[Feed]) -> str:
    folders: dict[str, list[str]] = {}
    for feed in feeds:
        site = f" htmlUrl={_quoted(feed.site_url)}" if feed.site_url else ""
        names = f"text={_quoted(feed.title)} title={_quoted(feed.title)}"
        outline = f'<outline type="rss" {names} xmlUrl={_quoted(without_login(feed.url))}{site}/>'
        folders.setdefault(feed.folder or "", []).append(outline)
    lines = folders.pop("", [])
    for folder, outlines in sorted(folders.items()):
        lines += [f"<outline text={_quoted(folder)}>", *(f"  {outline}" for outline in outlines), "</outline>"]
    body = "".join(f"    {line}\n" for line in lines)
    head = "<head><title>CatchUp subscriptions</title></head>"
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<opml version="2.0">\n  {head}\n  <body>\n{body}  </body>\n</opml>\n'
    )


class _Tree:
    def __init__(self) -> None:
        self.feeds: list[Outline] = []
        self.skipped: list[str] = []
        self._folders: list[str] = []
        self._feed_is_open = False

    def open(self, attributes: dict[str, str], is_empty: bool) -> None:
        title = plain_title(attributes.get("title") or attributes.get("text", ""), may_be_markup=False)
        kind = attributes.get("type", "").lower()
        address = attributes.get("xmlurl") or (attributes.get("url") if kind in ("rss", "atom", "feed") else None)
        self._feed_is_open = bool(address) and not is_empty
        if address:
            self._add(address, title, attributes.get("category", ""))
        elif is_empty:
            self.skipped.append(f"“{masked(title)}”: it has no feed address.")
        else:
            self._folders.append(title)
        if len(self._folders) > MAX_DEPTH or len(self.feeds) > MAX_FEEDS:
            raise BadInput(f"The file is past the limit of {MAX_FEEDS:,} feeds, or of {MAX_DEPTH} nested folders.")

    def close(self) -> None:
        if not self._feed_is_open:
            del self._folders[-1:]
        self._feed_is_open = False

    def _add(self, address: str, title: str, category: str) -> None:
        folder = " / ".join(filter(None, self._folders)) or one_line(category.split(",")[0]).strip("/")
        try:
            self.feeds.append(Outline(typed_address(address), title if title != address else None, folder or None))
        except ValueError as error:
            self.skipped.append(f"“{masked(title)}”: {error}.")


def _attributes(markup: str) -> tuple[dict[str, str], bool]:
    attributes, position = {}, 0
    while found := _ATTRIBUTE.match(markup, position):
        attributes[found[1].lower()] = unescaped(found[3] or found[4] or "").strip()
        position = found.end()
    return attributes, re.match(r"[^>]*/\s*>", markup[position:]) is not None


def _quoted(text: str) -> str:
    return quoteattr(one_line(text))
