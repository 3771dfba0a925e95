"""JSON Feed 1 and 1.1. A field of the wrong type counts as missing."""

import json
from typing import Any

from catchup.intake.failures import NotAFeed
from catchup.intake.items import Channel, Item
from catchup.intake.titles import plain_title
from catchup.records import Enclosure
from catchup.text.html import from_plain
from catchup.text.plain import printable

Fields = dict[str, Any]


def read_json_feed(body: bytes) -> Channel:
    try:
        # Numbers stay as they are written, because an id may be one.
        feed = json.loads(body, strict=False, parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        raise NotAFeed("This address gives JSON that is broken or nested too deeply.") from None
    if not isinstance(feed.get("items"), list) or not ("version" in feed or "title" in feed):
        raise NotAFeed("This address gives JSON, but not a JSON Feed.")
    items = tuple(_item(item, _author(feed)) for item in _objects(feed, "items"))
    return Channel(plain_title(_text(feed, "title")), _text(feed, "home_page_url"), items)


def _item(item: Fields, feed_author: str) -> Item:
    guid = _text(item, "id")
    content = _text(item, "content_html") or from_plain(_text(item, "content_text"))
    return Item(
        guid=guid,
        link=_text(item, "url") or _text(item, "external_url") or (guid if guid.startswith("http") else None),
        title=plain_title(_text(item, "title")),
        author=_author(item) or feed_author,
        dates=(_text(item, "date_published"), _text(item, "date_modified")),
        html=content or from_plain(_text(item, "summary")),
        base=None,
        is_summary=not content,
        image=_text(item, "image") or _text(item, "banner_image"),
        enclosures=tuple(
            Enclosure(_text(file, "url"), _text(file, "mime_type")) for file in _objects(item, "attachments")
        ),
    )


def _author(fields: Fields) -> str:
    names = (_text(author, "name") for author in _objects(fields, "authors") or _objects(fields, "author"))
    return plain_title(", ".join(filter(None, names)) or _text(fields, "author"))


def _text(fields: Fields, key: str) -> str:
    value = fields.get(key)
    return printable(value).strip() if isinstance(value, str) else ""


def _objects(fields: Fields, key: str) -> list[Fields]:
    value = fields.get(key)
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]
