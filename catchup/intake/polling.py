"""Asking one feed what is new."""

import logging
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import blake2b

from catchup.clock import to_seconds
from catchup.errors import CatchUpError
from catchup.intake import timing
from catchup.intake.failures import FetchFailed, Refused
from catchup.intake.http import Limits, Response, Web
from catchup.intake.parsing import ParsedFeed, parse_feed
from catchup.store.feeds import Feed, PollState
from catchup.workers.pool import Workers

FEED_LIMITS = Limits(megabytes=64, seconds=120, silence=30)
FEED_TYPES = "application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8"

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Answer:
    feed: Feed
    response: Response
    digest: bytes | None  # of the body
    parsed: ParsedFeed | None  # None: nothing has changed


@dataclass(frozen=True, slots=True)
class Failure:
    feed: Feed
    error: CatchUpError


async def poll(feed: Feed, web: Web, workers: Workers) -> Answer | Failure:
    state = feed.state
    validators = {"If-None-Match": state.etag, "If-Modified-Since": state.modified}
    conditions = {name: value for name, value in validators.items() if value}
    try:
        response = await web.get(feed.location, owner=feed.address, accept=FEED_TYPES, conditions=conditions)
        digest = state.digest if response.status == 304 else blake2b(response.body, digest_size=16).digest()
        parsed = None if digest == state.digest else await read_feed(response, workers)
    except CatchUpError as error:
        return Failure(feed, error)
    return Answer(feed, replace(response, body=b""), digest, parsed)


async def read_feed(response: Response, workers: Workers) -> ParsedFeed:
    try:
        return await workers.call(parse_feed, response.body, response.url, response.charset, size=len(response.body))
    except CatchUpError:
        raise
    except Exception as error:  # feedparser has many ways to trip over a broken document
        log.debug("A feed could not be parsed", exc_info=True)
        raise FetchFailed("The feed is too broken to read.") from error


def after_answer(answer: Answer, now: datetime, shortest: int) -> PollState:
    before, headers = answer.feed.state, answer.response.headers
    kept = before if answer.response.status == 304 else PollState()
    dates = [entry.traits.published for entry in answer.parsed.entries] if answer.parsed else None
    pace = before.pace if dates is None else timing.pace_of(dates, now)
    wait = timing.interval(pace, timing.freshness(headers.get("Cache-Control", "")), shortest)
    return PollState(
        etag=_validator(headers.get("ETag")) or kept.etag,
        modified=_validator(headers.get("Last-Modified")) or kept.modified,
        digest=answer.digest,
        pace=pace,
        checked=to_seconds(now),
        due=to_seconds(now) + wait,
    )


def after_failure(failure: Failure, now: datetime, shortest: int) -> PollState:
    before, error = failure.feed.state, failure.error
    refusal = error if isinstance(error, Refused) else None
    held = timing.hold(refusal.retry_after, now) if refusal else 0
    return replace(
        before,
        error=str(error),
        failures=before.failures + 1,
        gone=refusal is not None and refusal.status == 410,
        held_until=to_seconds(now) + held if held else None,
        checked=to_seconds(now),
        due=to_seconds(now) + max(held, timing.backoff(before.failures + 1, shortest)),
    )


def _validator(header: str | None) -> str | None:
    """Only what can be sent back as it came."""
    return header if header and header.isascii() and header.isprintable() else None
