"""The analyze step: what is being asked for."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache

from catchup.analysis.wishes import LONG_POST, SHORT_POST, WORD_COUNT, wishes, words_counted
from catchup.errors import BadInput
from catchup.store.runs import Request
from catchup.text.language import base_language, detect_language, language_name
from catchup.text.terms import length_in_words
from catchup.writing.material import Brief
from catchup.writing.replies import labelled_lines
from catchup.writing.steps import Context

LONGEST_REQUEST = 1000
USUAL_WORDS, FEWEST_WORDS, MOST_WORDS = 600, 120, 1500
LANGUAGES_SEARCHED = 3

_DAYS = {"hour": 1 / 24, "day": 1, "week": 7, "month": 31, "year": 365, "時間": 1 / 24, "日": 1, "週": 7, "月": 31}
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10, "few": 4, "couple of": 2}
_SPAN = re.compile(
    r"\b(?:(?:in|over|from|during|of) )?(?:the )?(?:last|past) (?P<count>\d{1,3}|" + "|".join(_COUNTS) + ") "
    r"(?P<unit>hour|day|week|month|year)s\b|(?:過去|ここ|直近)(?P<count_ja>\d{1,3})[かヶカ]?(?P<unit_ja>時間|日|週|月)間?の?",
    re.IGNORECASE,
)
# People say "last week" both for the past seven days and for the week before this one, so it covers both.
_NAMED_PERIODS: dict[str, Callable[[datetime], float]] = {
    r"\btoday(?:['’]s)?\b|今日の?": lambda now: 1,
    r"\byesterday(?:['’]s)?\b|昨日の?": lambda now: 1 + (now.hour + 1) / 24,
    r"\b(?:(?:in |over )?the (?:past|last)|this(?: past)?) week(?:['’]s)?\b|今週の?": lambda now: 7,
    r"\blast week(?:['’]s)?\b|先週の?": lambda now: 8 + now.weekday(),
    r"\b(?:(?:in |over )?the (?:past|last)|this(?: past)?) month(?:['’]s)?\b|今月の?": lambda now: 31,
    r"\blast month(?:['’]s)?\b|先月の?": lambda now: 31 + now.day,
}
_PIECE = r"(?:blog post|post|article|briefing|summary|piece|overview)"
_LENGTHS = {
    rf"(?:^|,)\s*(?:keep it )?(?:{adjectives})\s*(?=,|$)|\b(?:{adjectives})(?= {_PIECE})|{japanese}": words
    for adjectives, japanese, words in [
        ("short|brief|briefly", "短く|短めに?|簡潔に", SHORT_POST),
        ("long|detailed|in[- ]depth|in detail", "詳しく|長めに?", LONG_POST),
    ]
}
_AUDIENCE = re.compile(r",\s*(?:written )?for [^,]+|[^、,\s]+向けに", re.IGNORECASE)
_FRAME = re.compile(
    rf"^(?:please )?(?:(?:write|draft|make|give me|tell me)(?: me)?\s*(?:an? )?\s*(?:{_PIECE} )?\s*(?:about|on)\b"
    rf"|an? +{_PIECE} (?:about|on)\b|summari[sz]e\b|what(?:['’]s| is| has)? (?:happened|happening|going on|new)"
    r"(?: (?:at|with|in|to|on))?\b|(?:the )?(?:latest|news)(?: news)? (?:on|about|from)\b)"
    r"|(?:について|に関する|に関して|で何が|の(?:記事|ブログ)を|を(?:まとめ|書い)).*",
    re.IGNORECASE,
)


def analyze(context: Context, request: Request) -> Brief:
    """Work out the topic, period, length and language, and what to search for."""
    brief = read_request(request, context.settings.language, context.now, wishes(context.store).post_words)
    if not brief.topic or brief.article_ids:
        return brief
    return with_model_queries(context, brief)


def read_request(request: Request, language: str, now: datetime, usual_words: int | None = None) -> Brief:
    if len(request.text) > LONGEST_REQUEST:
        raise BadInput(f"A request may have {LONGEST_REQUEST:,} characters at most.")
    intent = " ".join(request.text.split())
    rest, since = _take_period(intent, now)
    rest, asked_language = _take_language(rest)
    rest, asked_words = _take_length(rest)
    words = min(max(asked_words or usual_words or USUAL_WORDS, FEWEST_WORDS), MOST_WORDS)
    topic = " ".join(_FRAME.sub("", _AUDIENCE.sub("", rest).strip()).split()).strip(" ,.?!:、。？")
    return Brief(
        topic, intent, asked_language or language, words, (topic,), since=since, article_ids=request.article_ids
    )


def with_model_queries(context: Context, brief: Brief) -> Brief:
    """Adds the topic in the library's other languages, and other words for it."""
    own = detect_language(brief.topic)
    others = [language_name(code) for code in context.store.analyses.languages()[:LANGUAGES_SEARCHED] if code != own]
    lines = labelled_lines(context.ask("analyze", {"topic": brief.topic, "languages": others}, max_tokens=90))
    usable = [(label, text) for label, text in lines if 0 < length_in_words(text) <= 10 and text != brief.topic]
    translations = [text for label, text in usable if label in map(str.casefold, others)]
    further = [text for _, text in usable if text not in translations]
    return replace(brief, queries=(brief.topic, *translations[: len(others)]), further_queries=tuple(further[:3]))


def _take_period(text: str, now: datetime) -> tuple[str, datetime | None]:
    if span := _SPAN.search(text):
        count = (span["count"] or span["count_ja"]).lower()
        days = (_COUNTS.get(count) or int(count)) * _DAYS[(span["unit"] or span["unit_ja"]).lower()]
        return _without(span), now - timedelta(days=min(days, 36_500))
    for pattern, days_back in _NAMED_PERIODS.items():
        # A capital inside the request makes it part of a name, as in "USA Today".
        named = re.search(pattern, text, re.IGNORECASE)
        if named and not (named.start() and named[0][0].isupper()):
            return _without(named), now - timedelta(days=days_back(now))
    return text, None


def _take_language(text: str) -> tuple[str, str | None]:
    # Only at the end of a clause: "floods in French towns" asks for no language.
    for found in re.finditer(r"\bin ([A-Za-z]+)(?=\s*(?:[,.]|$| about | on ))|([一-龥ァ-ー]{1,6}語)で", text):
        if code := _language_codes().get((found[1] or found[2]).casefold()):
            return _without(found), code
    return text, None


def _take_length(text: str) -> tuple[str, int | None]:
    if count := WORD_COUNT.search(text):
        return _without(count), words_counted(count)
    for pattern, words in _LENGTHS.items():
        if found := re.search(pattern, text, re.IGNORECASE):
            return _without(found), words
    return text, None


def _without(found: re.Match[str]) -> str:
    return f"{found.string[: found.start()]} {found.string[found.end() :]}"


@cache
def _language_codes() -> dict[str, str]:
    from babel import Locale, localedata

    names = [item for locale in ("en", "ja") for item in Locale(locale).languages.items()]
    return {name.casefold(): base_language(code) for code, name in names if len(code) == 2 and localedata.exists(code)}
