"""Dates as feeds write them. feedparser's own reading takes most zone names for UTC, and knows few languages."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

MAX_LENGTH = 100
PATIENCE = 30

_ZONES = {
    name: offset
    for offset, names in {
        "+0000": "UT UTC GMT WET",
        "+0100": "BST CET MET MEZ WEST WAT",
        "+0200": "CEST MEST MESZ EET SAST",
        "+0300": "EEST MSK",
        "+0530": "IST",
        "+0700": "WIB ICT",
        "+0800": "HKT SGT AWST PHT",
        "+0900": "JST KST",
        "+0930": "ACST",
        "+1000": "AEST",
        "+1030": "ACDT",
        "+1100": "AEDT",
        "+1200": "NZST",
        "+1300": "NZDT",
        "-0300": "BRT ART ADT",
        "-0400": "EDT AST",
        "-0500": "EST CDT",
        "-0600": "CST MDT",
        "-0700": "MST PDT",
        "-0800": "PST AKDT",
        "-0900": "AKST",
        "-1000": "HST",
    }.items()
    for name in names.split()
}
_ZONE_NAME = re.compile(rf"\b({'|'.join(_ZONES)})$", re.I)
_OFFSET = re.compile(r"(:\d\d(?:\.\d+)?(?: ?[AP]M)?) ?(?:GMT|UTC)? ?([+-])(\d\d?):?(\d\d)?(?: [A-Z]{3,4})?$", re.I)
_RFC_822 = re.compile(r"\d\d? [A-Za-z]{3} \d{2,4} \d\d?:\d\d(?::\d\d)?(?: [+-]\d{4})?")
_USUAL = re.compile(r"[MTWFS][a-z]{2}, \d\d [A-Z][a-z]{2} [12]\d{3} \d\d:\d\d:\d\d (?:GMT|[+-]\d{4})")
_YEAR_LAST = re.compile(r"^\w{3} (\w{3}) (\d\d?) (\d\d?:.*) (\d{4})$")
_WEEKDAY = re.compile(r"^[^\d, ]+, ?(?=\d\d?\D+\w)|\([^()]*\)")


def first_dates(items: Iterable[Iterable[str | None]]) -> Iterator[datetime | None]:
    """Each item's first readable date. Failing is slow, so a feed that keeps failing gets only the standard forms."""
    failures = 0
    for written in items:
        given = list(filter(None, written))
        date = next(filter(None, (parse_date(text, loosely=failures < PATIENCE) for text in given)), None)
        failures += bool(given) and not date
        yield date


def parse_date(written: str | None, *, loosely: bool = False) -> datetime | None:
    """In UTC, which a date without a zone is taken to be in. None for nonsense and for placeholders such as 1970."""
    if not written or len(written) > MAX_LENGTH:
        return None
    with suppress(ValueError, OverflowError):
        if moment := _read(" ".join(written.split()), loosely):
            moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
            return moment.replace(microsecond=0) if 1970 < moment.year < 3000 else None
    return None


def _read(text: str, loosely: bool) -> datetime | None:
    with suppress(ValueError):
        return parsedate_to_datetime(text) if _USUAL.fullmatch(text) else datetime.fromisoformat(text)
    if re.search(r"^000|-0001 ", text):  # how databases and PHP write a missing date
        return None
    # Weekdays add nothing, and mislead: the Italian “mar” is Tuesday.
    text = _WEEKDAY.sub("", text).strip()
    text = _YEAR_LAST.sub(r"\2 \1 \4 \3", text).replace(" 0000", " +0000")
    text = _OFFSET.sub(lambda found: f"{found[1]} {found[2]}{found[3]:0>2}{found[4] or '00'}", text)
    text = _ZONE_NAME.sub(lambda found: _ZONES[found[1].upper()], text)
    if _RFC_822.fullmatch(text):
        with suppress(ValueError):
            return parsedate_to_datetime(text)
    return _read_loosely(text) if loosely and re.search(r"\d{4}|\d\d?\W\w+\W\d\d", text) else None


def _read_loosely(text: str) -> datetime | None:
    import dateparser

    settings = {"TIMEZONE": "UTC", "PARSERS": ["timestamp", "absolute-time"], "STRICT_PARSING": True}
    if re.match(r"\d{4}\D", text):
        settings["DATE_ORDER"] = "YMD"
    elif re.match(r"\d\d?\.\d\d?\.", text):
        settings["DATE_ORDER"] = "DMY"
    moment: datetime | None = dateparser.parse(text, settings=settings)
    return moment
