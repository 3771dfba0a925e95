"""Single values of feeds.yaml, in the forms that people type them."""

import re
from datetime import time
from difflib import get_close_matches
from typing import Annotated, Any, Literal, get_args
from unicodedata import normalize
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BeforeValidator, StringConstraints

from catchup.text.urls import typed_address

Day = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
WEEKDAYS: tuple[Day, ...] = get_args(Day)
_TIME = re.compile(r"(\d\d?)(?:[:.h](\d\d)(?::00)?)? ?(?:([ap])\.?m\.?)?")
_YES_OR_NO = {"true": "always", "yes": "always", "on": "always", "false": "never", "no": "never", "off": "never"}


def suggestion(typed: str, choices: list[str]) -> str:
    close = get_close_matches(typed.lower(), choices, n=1, cutoff=0.7)
    return f"; did you mean “{close[0]}”?" if close else ""


def lower_case(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def as_list(value: Any) -> Any:
    return [value] if isinstance(value, str | dict) else value


def _full_text(value: Any) -> Any:
    return _YES_OR_NO.get(str(value).lower(), lower_case(value))


def _weekday(value: Any) -> Any:
    typed = str(value).lower()
    return next((day for day in WEEKDAYS if typed in (day[:3], day, f"{day}s")), value)


def _count(value: Any) -> Any:
    grouped = isinstance(value, str) and re.fullmatch(r"\d{1,3}([,_ ]\d{3})+", value)
    return re.sub(r"\D", "", value) if grouped else value


def _time_of_day(value: Any) -> time:
    if isinstance(value, time):
        return value
    if typed := _TIME.fullmatch(str(value).lower()):
        hour, minute, half = int(typed[1]), int(typed[2] or 0), typed[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return time(hour % 12 + 12 * (half == "p") if half else hour, minute)
    raise ValueError(f"“{value}” is not a time of day, such as 7:00 or 18:30")


def _language(typed: str) -> str:
    if typed == "en":  # the default need not wait for Babel
        return typed
    from babel import Locale, localedata

    code, *rest = re.split("[-_]", normalize("NFKC", typed).rstrip("."))
    if re.fullmatch("[A-Za-z]{2,3}", code) and localedata.exists(code.lower()) and all(map(str.isalnum, rest)):
        return "-".join([code.lower(), *(part.upper() if len(part) == 2 else part.title() for part in rest)])
    by_name: dict[str, str] = {name.lower(): code for code, name in Locale("en").languages.items()}
    if typed.lower() in by_name:
        return by_name[typed.lower()].replace("_", "-")
    raise ValueError(f"“{typed}” is not a language code, such as en, ja or pt-BR")


def _timezone(typed: str) -> str:
    try:
        return ZoneInfo(typed).key
    except (KeyError, ValueError, OSError):
        zones = {form.lower(): zone for zone in sorted(available_timezones()) for form in (zone, zone.split("/")[-1])}
    if zone := zones.get(typed.lower().replace(" ", "_")):
        return zone
    close = get_close_matches(typed.lower(), zones, n=1)
    raise ValueError(f"“{typed}” is not a time zone, such as {zones[close[0]] if close else 'Asia/Tokyo'}")


def _off(value: str) -> str:
    return "none" if value.lower() in ("none", "off", "false", "no") else value


Address = Annotated[str, AfterValidator(typed_address)]
Count = Annotated[int, BeforeValidator(_count)]
FullText = Annotated[Literal["auto", "always", "never"], BeforeValidator(_full_text)]
Language = Annotated[str, AfterValidator(_language)]
LocalModel = Annotated[str, AfterValidator(_off)]
TimeOfDay = Annotated[time, BeforeValidator(_time_of_day)]
Timezone = Annotated[str, StringConstraints(max_length=100), AfterValidator(_timezone)]
Weekday = Annotated[Day, BeforeValidator(_weekday)]
