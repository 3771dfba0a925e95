"""When to ask a feed again. Spans are in seconds."""

import re
from collections.abc import Iterable
from datetime import datetime

from catchup.clock import to_seconds
from catchup.intake.dates import parse_date

HOUR = 3600
DAY = 24 * HOUR
SLOWEST = 6 * HOUR
LONGEST_HOLD = 7 * DAY
POLLS_PER_POST = 8


def pace_of(published: Iterable[int | None], now: datetime) -> int | None:
    """The usual gap between a feed's posts. The silence since the last one counts, so a dormant feed slows down."""
    recent = sorted(date for date in published if date and date <= now.timestamp())[-10:]
    return (to_seconds(now) - recent[0]) // len(recent) if recent else None


def interval(pace: int | None, fresh_for: int, shortest: int) -> int:
    return max(shortest, min((pace or 0) // POLLS_PER_POST, SLOWEST), min(fresh_for, DAY))


def backoff(failures: int, shortest: int) -> int:
    return max(shortest, min(shortest << min(failures - 1, 20), DAY))


def freshness(cache_control: str) -> int:
    found = re.search(r"(?<![\w-])max-age\s*=\s*\"?(\d{1,10})", cache_control, re.I)
    return int(found[1]) if found and not re.search("no-cache|no-store", cache_control, re.I) else 0


def hold(retry_after: str | None, now: datetime) -> int:
    """How long a Retry-After header, in either of its forms, asks to be left alone."""
    if retry_after and re.fullmatch(r"[0-9]{1,12}", retry_after.strip()):
        return min(int(retry_after), LONGEST_HOLD)
    until = parse_date(retry_after)
    return max(0, min(int((until - now).total_seconds()), LONGEST_HOLD)) if until else 0
