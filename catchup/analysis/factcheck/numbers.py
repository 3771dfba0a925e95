"""Amounts and dates by value, so that "$8 billion" is "$8bn" and 80億ドル, and October is 10月."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from catchup.analysis.factcheck.numerals import NUMERAL, SCALES, value_of
from catchup.text.calendar import MONTHS
from catchup.text.terms import has_cjk

Bound = Literal["exact", "about", "above", "below"]
CALENDAR = ("date", "month", "weekday")


@dataclass(frozen=True, slots=True)
class Quantity:
    value: float  # for a date, 100 times the month plus the day
    unit: str  # a currency's code, "%", a measure such as "years", one of CALENDAR, or "" for anything else
    text: str
    start: int = 0  # in the text's NFKC form
    bound: Bound = "exact"
    idiom: bool = False  # such as "one" or "first", which is often no count at all

    @property
    def end(self) -> int:
        return self.start + len(self.text)


_UNITS = {
    name: unit
    for unit, names in {
        "USD": "$,us$,usd,dollar,dollars,ドル,米ドル,美元,달러",
        "EUR": "€,eur,euro,euros,ユーロ,欧元,유로",
        "GBP": "£,gbp,ポンド,英镑",
        "JPY": "¥,jpy,yen,円,日元,엔",
        "CNY": "yuan,元,人民元",
        "INR": "₹,rupees,ルピー",
        "%": "%,percent,per cent,pct,percentage point,percentage points,prozent,パーセント,割",
        "years": "year,years,decade,decades,年,歳,才,岁,년",
        "months": "month,months,か月,カ月,ヶ月,ヵ月,个月,개월",
        "weeks": "week,weeks,週間",
        "days": "day,days,日,天,일",
        "hours": "hour,hours,時間,小时",
        "minutes": "minute,minutes,分間,分钟",
        "km": "km,kilometre,kilometres,kilometer,kilometers,公里",
        "miles": "mile,miles,マイル",
        "metres": "metre,metres,meter,meters,メートル",
        "feet": "foot,feet,ft",
    }.items()
    for name in names.split(",")
}
_TENFOLD = ("割", "decade", "decades")
_MONTHS = [month.lower() for month in MONTHS]
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
_MONTH = rf"\b(?:{'|'.join(_MONTHS)}|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?)(?![a-z])"
_DAY = r"(?<![\d.,])(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?(?![a-z\d%]|[.,:]\d)"
_EASTERN_COUNT = r"(?:\d\d?|[一二三四五六七八九十]{1,3})"
_ANY = re.compile(
    r"(?<=\d{4}-)(?P<iso>[01]\d-[0-3]\d)"
    rf"|(?P<month>{_MONTH})(?: (?:the )?(?P<day>{_DAY}))?|(?P<day_before>{_DAY}) (?:of )?(?P<month_after>{_MONTH})"
    rf"|(?P<eastern_month>{_EASTERN_COUNT}) ?[月월](?: ?(?P<eastern_day>{_EASTERN_COUNT}) ?[日号일])?"
    rf"|\b(?P<weekday>{'|'.join(_WEEKDAYS)})s?\b|(?P<eastern_weekday>[月火水木金土日])曜日?"
    rf"|(?P<sign>(?:us)?[$€£¥₹] ?|百分之)?(?P<numeral>{NUMERAL})"
    rf"(?:[ -]?(?P<unit>{'|'.join(map(re.escape, sorted(_UNITS, key=len, reverse=True)))})(?![a-z]))?",
    re.IGNORECASE,
)
_BEFORE_A_MONTH = re.compile(r"\b(?:in|on|of|since|until|by|last|next|early|late|mid|from)[ -]$", re.IGNORECASE)
_COUNTER = re.compile("[人名件個个回次台社国倍位点本枚頭匹隻機軒棟票つ]")
_IDIOMS = {"one", "first", "second", "both", "couple", "pair", "twice", "zero", "00", "一"}
_BOUNDS: dict[Bound, tuple[str, str]] = {  # what stands before the amount, and what after
    "about": (
        r"about|around|roughly|approximately|nearly|almost|some|close to|estimated|約|约|およそ|近",
        "近く|ほど|前後|程度|左右",
    ),
    "above": (
        r"(?<!no )more than|over|at least|above|exceed\w*|upwards of|超过|少なくとも",
        r"\+|-plus|以上|を?超|余|多",
    ),
    "below": (r"less than|fewer than|no more than|under|below|up to|at most|最大|不到", "未満|以下|弱"),
}
_BOUND_PATTERNS = {
    bound: (re.compile(rf"(?<![a-z])(?:{before}) ?$", re.IGNORECASE), re.compile(rf".?(?:{after})"))
    for bound, (before, after) in _BOUNDS.items()
}
_RANGE = re.compile(r" ?(?:[-–~〜]|to|and|or|から) ?")


def quantities(text: str) -> list[Quantity]:
    """The amounts and dates that a text states."""
    return [quantity for quantity in read_quantities(unicodedata.normalize("NFKC", text)) if not quantity.idiom]


def read_quantities(text: str) -> list[Quantity]:
    """Idioms too, from a text in NFKC form."""
    found = [quantity for match in _ANY.finditer(text) for quantity in _read(match)]
    for index in range(len(found) - 1):
        low, high = found[index : index + 2]
        if _RANGE.fullmatch(text, low.end, high.start) and not {low.unit, high.unit} & set(CALENDAR):
            found[index : index + 2] = _as_range(low, high)
    return found


def agrees(said: Quantity, known: Quantity) -> bool:
    """Whether a source that gives `known` bears out `said`."""
    if known.unit == "date" and said.unit != "date":
        month, day = divmod(known.value, 100)
        return said.value == {"month": month, "days": day, "": day}.get(said.unit)
    units = {said.unit, known.unit}
    if len(units) > 1 and ("" not in units or units & {"%", *CALENDAR}):
        return False
    if {said.bound, known.bound} == {"above", "below"}:
        return False
    return said.value == known.value or _rounds_to(known.value, said)


def is_year(quantity: Quantity) -> bool:
    return 1000 < quantity.value < 2200 and re.fullmatch(r"\d{4}[年년]?", quantity.text) is not None


def _rounds_to(value: float, said: Quantity) -> bool:
    is_round = said.value >= 10 and float(f"{said.value:.2g}") == said.value
    if not is_round or is_year(said) or said.unit in CALENDAR:
        return False
    slack = 0.02 if said.value >= 1e6 else 0
    low, high = {"exact": (-slack, slack), "about": (-0.06, 0.06), "above": (0, 0.2), "below": (-0.1, 0)}[said.bound]
    return low <= value / said.value - 1 <= high


def _read(match: re.Match[str]) -> Iterator[Quantity]:
    text, start = match[0], match.start()
    if match["numeral"]:
        yield from _amount(match)
    elif match["iso"]:
        yield Quantity(int(text.replace("-", "")), "date", text, start)
    elif match["weekday"]:
        yield Quantity(_WEEKDAYS.index(match["weekday"].casefold()) + 1, "weekday", text, start)
    elif match["eastern_weekday"]:
        yield Quantity("月火水木金土日".index(text[0]) + 1, "weekday", text, start)
    else:
        name, day = match["month"] or match["month_after"], match["day"] or match["day_before"] or match["eastern_day"]
        month = [m[:3] for m in _MONTHS].index(name[:3].casefold()) + 1 if name else value_of(match["eastern_month"])
        if day:
            yield Quantity(100 * month + value_of(day), "date", text, start)
        elif not name or _is_month(match):
            yield Quantity(month, "month", text, start)


def _is_month(match: re.Match[str]) -> bool:
    """As against "may", "a march" or "Theresa May"."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    if (
        (len(match[0]) > 4 and match[0].lower() != "march")
        or _BEFORE_A_MONTH.search(before)
        or re.match(r" \d{4}", after)
    ):
        return True
    return match[0] in ("May", "March", "June", "July") and re.search(r"(?:\b[a-z]+|,) $", before) is not None


def _amount(match: re.Match[str]) -> Iterator[Quantity]:
    numeral, name, text = match["numeral"], (match["unit"] or "").lower(), match.string
    sign = (match["sign"] or "").strip().lower()
    unit = "%" if sign == "百分之" else _UNITS.get(sign or name, "")
    # 千葉 and 九州 are places: a numeral in characters needs something to count.
    if has_cjk(numeral[0]) and not (unit or _COUNTER.match(text, match.end()) or numeral[-1] in SCALES):
        return
    value = value_of(numeral) * (10 if name in _TENFOLD else 1)
    idiom = numeral.lower() in _IDIOMS and not (sign or unit == "%")
    yield Quantity(value, unit, match[0], match.start(), _bound(match), idiom)


def _bound(match: re.Match[str]) -> Bound:
    for bound, (before, after) in _BOUND_PATTERNS.items():
        if before.search(match.string, max(0, match.start() - 16), match.start()) or after.match(
            match.string, match.end()
        ):
            return bound
    return "exact"


def _as_range(low: Quantity, high: Quantity) -> tuple[Quantity, Quantity]:
    """In "$5 to 10 million", the two ends share the unit and the scale."""
    if is_year(low) or is_year(high):
        return low, high
    figure = re.search(r"\d+(?:\.\d+)?(?= ?[^\d,. ])", high.text)
    if figure and low.text[-1].isdigit() and 0 < low.value < float(figure[0]):
        low = replace(low, value=round(low.value * high.value / float(figure[0]), 6))
    return replace(low, unit=low.unit or high.unit), replace(high, unit=high.unit or low.unit)
