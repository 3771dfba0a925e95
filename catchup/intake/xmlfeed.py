"""RSS and Atom, read by feedparser."""

import io
import re
from collections import Counter
from encodings.aliases import aliases
from html import unescape
from typing import Any

import feedparser

from catchup.intake.failures import FetchFailed, NotAFeed
from catchup.intake.items import Channel, Item
from catchup.intake.titles import plain_title
from catchup.records import Enclosure
from catchup.text.html import from_plain

MAX_ENTITY_BYTES = 1_000_000

aliases["shift_jis"] = "cp932"  # what the label means on the web
feedparser.registerDateHandler(lambda _: (0,) * 9)  # dates are read elsewhere, so spare it the attempt

_ENTITY_DECLARATION = re.compile(rb"""<!ENTITY\s+(?:%\s+)?([^\s"']+)\s+("[^"]*"|'[^']*')""")
_DECLARATION_BEFORE_ROOT = re.compile(rb"^<\?xml [^>]*\?>(?=<\w)")
_REFERENCE = re.compile(rb"(?:&|&#0*38;|&#x0*26;)([^\s&;#]+);")
_HALF = rb"&#(?:5[5-7]\d{3}|[xX][dD][89a-fA-F][0-9a-fA-F]{2});"
_SURROGATES = re.compile(rb"%b(?:%b)*" % (_HALF, _HALF))  # a pattern that opens with a literal is searched quickly
_WRAPPED_LINE = re.compile(r"(?<![\n.!?:])\n(?=[ \t]*+(?!https?:)[a-z])")
_MARKUP = re.compile(r"</[a-z]\w*>|<(?:br|img|p)\b|&#?\w+;", re.I)


def read_xml_feed(body: bytes, charset: str | None) -> Channel:
    _refuse_entity_bombs(body)
    body = _SURROGATES.sub(_whole_characters, body)
    # feedparser searches the whole first line for an encoding, and that may be the whole feed.
    body = _DECLARATION_BEFORE_ROOT.sub(rb"\g<0>\n", body[:200]) + body[200:]
    # The media type is left out because it is so often wrong, and the address because ids would change with it.
    headers = {"content-type": f"application/xml; charset={charset or ''}"}
    parsed = feedparser.parse(
        io.BytesIO(body), response_headers=headers, sanitize_html=False, resolve_relative_uris=False
    )
    if not parsed.get("version") and not any(entry.get("title") and entry.get("link") for entry in parsed.entries):
        raise NotAFeed("This address does not give a feed.")
    is_atom = parsed.version.startswith("atom")
    items = tuple(_item(dict(entry), is_atom) for entry in parsed.entries)  # feedparser's own mappings are slow
    return Channel(_title(parsed.feed, is_atom), parsed.feed.get("link"), items)


def _refuse_entity_bombs(body: bytes) -> None:
    body = body.replace(b"\0", b"")  # so that UTF-16 hides nothing
    declared = _ENTITY_DECLARATION.findall(body) if b"<!ENTITY" in body else []
    if not declared:
        return
    sizes: dict[bytes, int] = {}
    for name, value in declared:
        sizes.setdefault(name, len(value))
    uses = Counter(_REFERENCE.findall(body))
    nested = any(name in sizes for _, value in declared for name in _REFERENCE.findall(value))
    if nested or sum(size * uses[name] for name, size in sizes.items()) > MAX_ENTITY_BYTES:
        raise FetchFailed("The feed's entities nest, or expand past the limit of 1 MB.")


def _whole_characters(halves: re.Match[bytes]) -> bytes:
    """Some sites write an emoji as references to its two UTF-16 halves, on which feedparser gives up the whole feed."""
    units = (int(b"0" + number, 0) if number[:1] in b"xX" else int(number) for number in re.findall(rb"\w+", halves[0]))
    text = b"".join(unit.to_bytes(2) for unit in units).decode("utf-16-be", "replace")
    return text.encode("ascii", "xmlcharrefreplace")


def _item(entry: Any, is_atom: bool) -> Item:
    fuller = [content for content in entry.get("content", []) if content.get("value")]
    content = max([*fuller, entry.get("summary_detail", {})], key=_richness)
    links = [link for link in entry.get("links", []) if link.get("href")]
    media = [Enclosure(link.href, link.get("type", "")) for link in links if link.get("rel") == "enclosure"]
    media += [
        Enclosure(given["url"], given.get("type") or f"{given.get('medium', '')}/")
        for given in entry.get("media_content", [])
        if given.get("url")
    ]
    thumbnails = [thumbnail.get("url") for thumbnail in entry.get("media_thumbnail", [])]
    return Item(
        guid=_string(entry, "id"),
        link=_link(entry, links),
        title=_title(entry, is_atom),
        author=plain_title(entry.get("author_detail", {}).get("name") or _string(entry, "author") or ""),
        dates=tuple(_string(entry, key) for key in ("published", "updated", "created")),
        html=_html(content),
        base=content.get("base"),
        is_summary=not fuller,
        image=thumbnails[0] if thumbnails else _string(entry.get("image"), "href"),
        enclosures=tuple(media),
    )


def _string(fields: Any, key: str) -> str | None:
    """An element that feedparser does not know can put a mapping under any name."""
    value = dict.get(fields, key) if isinstance(fields, dict) else None
    return value if isinstance(value, str) and value else None


def _link(entry: Any, links: list[Any]) -> str | None:
    """feedparser takes the last of several links, and takes any guid for one."""
    pages = [link for link in links if link.get("rel") == "alternate"]
    if pages:
        return str(next((link for link in pages if "html" in link.get("type", "")), pages[0]).href)
    guessed = _string(entry, "link") or _string(entry, "id") or ""
    return guessed if guessed.startswith(("http://", "https://")) else None


def _title(fields: Any, is_atom: bool) -> str:
    is_plain = is_atom and fields.get("title_detail", {}).get("type") == "text/plain"
    return plain_title(_string(fields, "title") or "", may_be_markup=not is_plain)


def _richness(content: Any) -> int:
    """Podcasts repeat their notes as plain text, so the form with markup wins unless it is much shorter."""
    return len(content.get("value", "")) * (2 if "html" in content.get("type", "") else 1)


def _html(content: Any) -> str:
    value: str = content.get("value", "")
    if value.startswith("&lt;") and "<" not in value and re.search(r"&lt;/\w+&gt;", value):
        return unescape(value)  # escaped once too often
    if _MARKUP.search(value) or ("html" in content.get("type", "") and "<" in value):
        return value
    return from_plain(_WRAPPED_LINE.sub(" ", value))
