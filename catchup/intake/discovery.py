"""Finding the feed that an address stands for."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from html.parser import HTMLParser
from urllib.parse import urlsplit

from catchup.errors import CatchUpError
from catchup.intake.failures import FetchFailed, NotAFeed
from catchup.intake.http import Limits, Response, Web
from catchup.intake.parsing import ParsedFeed
from catchup.intake.polling import FEED_LIMITS, FEED_TYPES, read_feed
from catchup.text.urls import absolute, host_of, without_login
from catchup.workers.pool import Workers

LIMITS = Limits(FEED_LIMITS.megabytes, seconds=60, silence=15)
SECONDS_TO_SEARCH = 60
MAX_NAMED = 5
USUAL_PLACES = ("feed", "rss", "index.xml", "feed.xml", "atom.xml", "rss.xml", "feed.json")

_PAGE_BYTES_READ = 2_000_000
_FEED_TYPES = ("rss+xml", "atom+xml", "rdf+xml", "feed+json", "/xml")


@dataclass(frozen=True, slots=True)
class Found:
    address: str
    home: str  # after permanent redirects
    feed: ParsedFeed


def discover(address: str) -> Found:
    """The feed at the address, else one that its page names, else one in a usual place."""
    return asyncio.run(_discover(address))


async def _discover(address: str) -> Found:
    async with Web(LIMITS) as web, Workers() as workers:
        page = await web.get(address, owner=address, accept=FEED_TYPES)
        with suppress(NotAFeed):
            return Found(address, page.home, await read_feed(page, workers))
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_TO_SEARCH):
                for candidate in _candidates(page):
                    with suppress(CatchUpError):
                        response = await web.get(candidate, owner=address, accept=FEED_TYPES)
                        return Found(_with_login(candidate, address), response.home, await read_feed(response, workers))
    raise FetchFailed("No feed was found there. If the site has one, give the feed's own address.")


def _candidates(page: Response) -> list[str]:
    links = _FeedLinks()
    with suppress(AssertionError):  # how HTMLParser gives up on a broken declaration
        links.feed(page.body[:_PAGE_BYTES_READ].decode(errors="replace"))
    named = [link for _, link in sorted(links.found, key=lambda pair: pair[0])][:MAX_NAMED]
    base = without_login(page.url)
    folder = urlsplit(base).path.rstrip("/")
    guessed = [f"{prefix}/{place}" for prefix in (folder, "") for place in USUAL_PLACES]
    return list(dict.fromkeys(filter(None, (absolute(link, base) for link in [*named, *guessed]))))


def _with_login(url: str, typed: str) -> str:
    parts = urlsplit(typed)
    same_site = parts.username and (parts.hostname, parts.port) == (host_of(url), urlsplit(url).port)
    return urlsplit(url)._replace(netloc=parts.netloc).geturl() if same_site else url


class _FeedLinks(HTMLParser):
    """Ranks declared feeds first, then plain links that look like feeds, and feeds of comments last."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[tuple[int, str]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        link, kind = given.get("href", ""), given.get("type", "").lower()
        declared = tag == "link" and "alternate" in given.get("rel", "").lower() and kind.endswith(_FEED_TYPES)
        if declared or (tag == "a" and link.rstrip("/").endswith((*USUAL_PLACES, "atom"))):
            of_comments = "comment" in f"{link} {given.get('title', '')}".lower()
            self.found.append((2 * of_comments + (not declared), link))
