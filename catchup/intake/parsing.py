"""A feed's bytes in, entries that are ready to store out."""

import re
from dataclasses import dataclass
from datetime import datetime
from hashlib import blake2b
from urllib.parse import urlsplit

from catchup.clock import to_seconds
from catchup.intake.dates import first_dates
from catchup.intake.failures import FetchFailed, NotAFeed
from catchup.intake.items import Channel, Item
from catchup.intake.jsonfeed import read_json_feed
from catchup.intake.teasers import is_teaser
from catchup.intake.titles import heading_for
from catchup.records import Enclosure, Entry, Traits
from catchup.text.compression import pack_body
from catchup.text.html import first_image, to_body
from catchup.text.urls import absolute, host_of, secrets_in, without_login, without_parameters, without_trackers

MAX_ITEMS = 50_000

_JSON = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{")
_WEB_PAGE = re.compile(rb"<(?:!doctype html|html|head|body)\b", re.I)
_PLAYABLE_FILE = re.compile(r"\.(?:(mp3|m4a|aac|ogg|opus|wav|flac)|mp4|m4v|mov|webm)(?:$|[?#])", re.I)


@dataclass(frozen=True, slots=True)
class ParsedFeed:
    title: str
    site_url: str | None
    entries: tuple[Entry, ...]


def parse_feed(body: bytes, url: str, charset: str | None = None) -> ParsedFeed:
    channel = _read(body.lstrip(), charset)
    if len(channel.items) > MAX_ITEMS:
        raise FetchFailed(f"The feed has more than the limit of {MAX_ITEMS:,} items.")
    base, secrets = without_login(url).partition("?")[0], secrets_in(url)
    dated = zip(channel.items, first_dates(item.dates for item in channel.items), strict=True)
    entries = tuple(filter(None, (_entry(item, date, base, secrets) for item, date in dated)))
    return ParsedFeed(channel.title, _link(channel.link, base, secrets), entries)


def _read(body: bytes, charset: str | None) -> Channel:
    from catchup.intake.xmlfeed import read_xml_feed  # a round in which nothing has changed never needs feedparser

    if not body:
        raise NotAFeed("The site sent an empty answer.")
    try:
        return read_json_feed(body) if _JSON.match(body) else read_xml_feed(body, charset)
    except NotAFeed:
        if _WEB_PAGE.search(body, 0, 2000):
            raise NotAFeed("This address gives a web page, not a feed.") from None
        raise


def _entry(item: Item, published: datetime | None, feed_url: str, secrets: list[str]) -> Entry | None:
    url = _link(item.link, feed_url, secrets)
    base = absolute(item.base, feed_url) or url or feed_url
    body = to_body(item.html, base)
    files = [Enclosure(link, _media_type(file)) for file in item.enclosures if (link := absolute(file.url, base))]
    pictures = [file.url for file in files if file.media_type.startswith("image/")]
    enclosure = min((file for file in files if file.url not in pictures), key=_not_playable, default=None)
    image = absolute(item.image, base) or next(iter(pictures), None) or first_image(body.html)
    if not (item.title or body.html or url or enclosure or image):
        return None
    title = item.title or heading_for(body.text) or _last_resort_title(url or feed_url, published)
    file_url = enclosure.url if enclosure else None
    stands_alone = (enclosure and not _not_playable(enclosure)) or (body.text and not item.title)
    return Entry(
        traits=Traits(
            guid=_digest(item.guid),
            link=_digest(_permalink(url)),
            title=_digest(item.title),
            published=to_seconds(published),
            content=_digest(body.text or _file_name(image), _file_name(file_url)),
        ),
        revision=_digest(title, body.html, url, item.author, image, file_url) or 0,
        url=url,
        title=title,
        author=item.author or None,
        image=image,
        enclosure=enclosure,
        body=pack_body(body),
        teaser=not stands_alone and is_teaser(body.text, is_summary=item.is_summary),
    )


def _link(link: str | None, base: str, secrets: list[str]) -> str | None:
    """Links end up in posts and digests, so they lose any secret that the feed's own address holds."""
    url = absolute(link, base)
    if url and secrets:
        url = without_parameters(url, lambda pair: pair.partition("=")[2] in secrets)
    return url and without_trackers(without_login(url))


def _media_type(file: Enclosure) -> str:
    if re.fullmatch(r"(?:audio|video|image)/.*", file.media_type):
        return file.media_type
    if playable := _PLAYABLE_FILE.search(file.url):
        return "audio/" if playable[1] else "video/"
    return "image/" if re.search(r"\.(?:jpe?g|png|gif|webp|avif)\b", file.url, re.I) else file.media_type


def _not_playable(file: Enclosure) -> bool:
    return not file.media_type.startswith(("audio/", "video/", "application/x-shockwave-flash"))


def _last_resort_title(url: str, published: datetime | None) -> str:
    return f"{host_of(url)}, {published:%Y-%m-%d}" if published else host_of(url)


def _permalink(url: str | None) -> str | None:
    """What of a link outlasts a move to https or www. A site's front page says nothing about which post is meant."""
    if not url:
        return None
    parts = urlsplit(url)
    rest = (parts.path.rstrip("/"), parts.query, parts.fragment)
    return " ".join([parts.netloc.removeprefix("www."), *rest]) if any(rest) else None


def _file_name(url: str | None) -> str:
    return urlsplit(url).path if url else ""


def _digest(*parts: str | None) -> int | None:
    if not any(parts):
        return None
    joined = "\0".join(part or "" for part in parts)
    return int.from_bytes(blake2b(joined.encode(errors="replace"), digest_size=8).digest(), signed=True)
