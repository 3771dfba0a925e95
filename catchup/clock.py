"""Time: aware UTC datetimes in code, whole seconds in the database."""

from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta, tzinfo
from typing import overload

Clock = Callable[[], datetime]


def utc_now() -> datetime:
    return datetime.now(UTC)


@overload
def to_seconds(moment: datetime) -> int: ...
@overload
def to_seconds(moment: None) -> None: ...
def to_seconds(moment: datetime | None) -> int | None:
    return None if moment is None else int(moment.timestamp())


@overload
def from_seconds(seconds: int) -> datetime: ...
@overload
def from_seconds(seconds: None) -> None: ...
def from_seconds(seconds: int | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)


def iso(moment: datetime) -> str:
    """The form that JSON output uses: 2026-03-10T12:00:00Z."""
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def last_occurrence(at: time, zone: tzinfo, now: datetime, weekday: int | None = None) -> datetime:
    """When a wall clock in the zone last reached this time. An hour that a clock change repeats counts once."""
    today = now.astimezone(zone).date()
    days = (today - timedelta(days=back) for back in range(9))
    moments = (datetime.combine(day, at, zone) for day in days if weekday in (None, day.weekday()))
    return next(moment for moment in moments if moment.timestamp() <= now.timestamp())
