"""Telling service pieces from news by their headlines, in English and Japanese.

Every outlet runs its own shopping list, betting tips and viewing guide, so wide coverage does not make one big news.
The cues are phrases: "deals", "odds" and "picks" alone are as common in politics.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

Service = Literal["shopping", "betting", "viewing"]

_SALE = r"(?:black friday|cyber (?:monday|week)|prime day|(?:boxing|labou?r|memorial) day)"
_CUES: dict[Service, tuple[str, ...]] = {
    "betting": (
        r"\b(?:best|free|prop) bets\b|\bbetting (?:tips|odds|lines|picks|preview|guide|sites|apps|offers)\b",
        r"\b(?:odds|picks|predictions?)(?:,| and| &) (?:odds|picks|predictions?|tips|lines?|spread|start time)\b",
        r"\b(?:expert|parlay|dfs) picks\b|\bweek \d+\b.*\bpicks\b|\bpicks\b.*\bweek \d+\b|\bagainst the spread\b",
        r"\bfantasy \w+\b.*\b(?:rankings|lineups?|sleepers|waivers?|advice|tips)\b",
        "予想オッズ|買い目|競馬予想",
    ),
    "viewing": (
        r"\b(?:how|where|what) to (?:watch|stream)\b|\b(?:tv channel|live stream)s?(?:,| and| &)",
        r"\bwhat (?:time|channel) is\b|\blive scores?\b",
        "視聴方法|放送予定|配信予定",
    ),
    "shopping": (
        r"(?:^|: |\bare )(?:the |our )?(?:\d+\+? (?:of the )?)?(?:very |absolute )?best "
        r"(?!buy\b|picture|act(?:or|ress)|director|practice|friend|man\b|sell|way|thing|is\b|of\b)",
        r"\b(?:best|top|favou?rite|early|daily|today['’]s)\b.*(?<!trade )(?<!peace )\bdeals\b(?! with| a )",
        rf"\b{_SALE}\b.*\b(?:deals?|discounts?|bargains|sale)\b|\b(?:deals?|on sale)\b.*\b{_SALE}\b",
        r"\b(?:gift|buying|buyer['’]s) guide\b|\bgift ideas\b|\b\d+ (?:[\w-]+ )?gifts\b",
        r"\b(?:promo|coupon|discount) codes?\b",
        r"(?:\d%|[$£€]\d+) off\b|\blowest price\b|\bto buy (?:right now|in 20\d\d)\b",
        r"セール(?!ス)|(?:おすすめ|オススメ).*\d+選|クーポン|[%％]オフ|最安値で",
    ),
}
_PATTERNS = {service: re.compile("|".join(cues)) for service, cues in _CUES.items()}


@lru_cache(maxsize=4096)  # Today weighs the same headlines at every visit
def service_of(headline: str) -> Service | None:
    folded = headline.casefold()
    return next((service for service, pattern in _PATTERNS.items() if pattern.search(folded)), None)


def service_of_story(headlines: Sequence[str]) -> Service | None:
    """None for news, which is a story where most headlines are no service piece."""
    services = [service for headline in headlines if (service := service_of(headline))]
    return Counter(services).most_common(1)[0][0] if services and 2 * len(services) >= len(headlines) else None
