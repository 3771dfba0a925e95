"""Fetching one article's page."""

import logging
from dataclasses import dataclass

from catchup.errors import CatchUpError
from catchup.intake.failures import FetchFailed, Refused
from catchup.intake.http import Limits, Web
from catchup.intake.teasers import is_the_article
from catchup.records import PackedBody
from catchup.store.pages import Page
from catchup.text.compression import pack_body
from catchup.workers.pool import Workers

PAGE_LIMITS = Limits(megabytes=10, seconds=45, silence=20, per_host=2)
PAGE_TYPES = "text/html, application/xhtml+xml, */*;q=0.5"

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Wanted:
    page: Page
    title: str
    text: str  # what is stored now

    @property
    def host(self) -> str:
        return self.page.host


@dataclass(frozen=True, slots=True)
class FullText:
    body: PackedBody
    image: str | None


class NoArticle(FetchFailed):
    """The page came, and asking again would bring the same."""


class Rationed(Refused):
    """The page was not asked for: its host gave some others, and then wanted a pause."""


class PageFetcher:
    """Leaves a host alone for the rest of its work once that host has asked for fewer requests."""

    def __init__(self) -> None:
        self._overloaded: dict[str, Refused] = {}
        self._answered: set[str] = set()

    async def fetch(self, wanted: Wanted, web: Web, workers: Workers) -> tuple[Page, FullText | CatchUpError]:
        page = wanted.page
        if refusal := self._overloaded.get(page.host):
            return page, Rationed(refusal.status, refusal.retry_after) if page.host in self._answered else refusal
        try:
            response = await web.get(page.url, owner=page.feed_address, accept=PAGE_TYPES)
            self._answered.add(page.host)
            if not response.media_type.endswith(("html", "xml", "octet-stream")):
                raise NoArticle("The link does not lead to a web page.")
            return page, await workers.call_apart(read_page, response.body, response.url, wanted.title, wanted.text)
        except CatchUpError as error:
            if isinstance(error, Refused) and error.status == 429:
                self._overloaded[page.host] = error
            return page, error


def read_page(page: bytes, url: str, title: str, stored_text: str) -> FullText:
    from catchup.intake.extraction import extract

    for thorough in (False, True):
        try:
            found = extract(page, url, thorough=thorough)
        except FetchFailed as error:
            raise NoArticle(*error.args) from None
        except Exception as error:  # whatever one page does to the extractor, the next must still be read
            log.debug("A page could not be extracted", exc_info=True)
            raise NoArticle("The page is too broken to read.") from error
        if is_the_article(found.body.text, title, stored_text):
            return FullText(pack_body(found.body), found.image)
    raise NoArticle("The page shows no more of the article than the feed does. It may be behind a wall.")
