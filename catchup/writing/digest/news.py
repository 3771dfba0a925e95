"""Whether a new article on a known story has news, or only tells it again.

New words say little, since every outlet has its own. The best sign is an opening that names a later day.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from babel import localedata
from babel.dates import format_date

from catchup.analysis.factcheck import quantities
from catchup.records import Article
from catchup.text.language import base_language
from catchup.text.prose import body_sentences
from catchup.text.terms import terms

LEAD_SENTENCES = 3
NEW_HEADLINE = 0.5  # the share of its words that no known report has
NEW_SENTENCE = 0.15
DAY = timedelta(days=1)
WEST, EAST = timedelta(hours=6), timedelta(hours=9)  # an outlet's day begins later or earlier than UTC's


@dataclass(frozen=True)
class Known:
    """What the reports that the user already has say."""

    terms: frozenset[str]
    figures: frozenset[float]
    leads: str
    latest: datetime

    @classmethod
    def of(cls, reports: Sequence[tuple[Article, str]]) -> "Known":
        whole = "\n".join(f"{article.title}\n{text}" for article, text in reports)
        leads = " ".join(sentence for report in reports for sentence in _lead(*report))
        return cls(frozenset(terms(whole)), _figures(whole), leads, max(article.date for article, _ in reports))

    def novelty(self, text: str) -> float:
        said = set(terms(text))
        return len(said - self.terms) / max(1, len(said))


def news_in(article: Article, text: str, known: Known) -> list[str]:
    """The opening sentences that say something new. A report leads with its news, so the rest is not searched."""
    if article.copy_of or article.date < known.latest:
        return []
    lead, language = _lead(article, text), base_language(article.language or "en")
    new = [sentence for sentence in lead if known.novelty(sentence) >= NEW_SENTENCE]
    last_day = (known.latest - WEST).date()
    its_days = {(article.date + shift).date() for shift in (-DAY, timedelta(), EAST)}
    later_days = [day for day in its_days if day > last_day and not _names(known.leads, day, language)]
    if dated := [sentence for sentence in new if any(_names(sentence, day, language) for day in later_days)]:
        return dated
    if _figures(article.title) - known.figures:
        return new
    looks_back = any(_names(" ".join(lead), day, language) for day in (last_day, last_day - DAY))
    return new if known.novelty(article.title) >= NEW_HEADLINE and not looks_back else []


def _lead(article: Article, text: str) -> list[str]:
    return [sentence.text for sentence in body_sentences(text, article.language or "en")[:LEAD_SENTENCES]]


def _names(text: str, day: date, language: str) -> bool:
    """As news does: by the day of the month in Japanese and Chinese, and by the weekday elsewhere."""
    if language in ("ja", "zh"):
        return re.search(rf"(?<!\d){day.day}日", unicodedata.normalize("NFKC", text)) is not None
    return format_date(day, "EEEE", language if localedata.exists(language) else "en").casefold() in text.casefold()


def _figures(text: str) -> frozenset[float]:
    return frozenset(quantity.value for quantity in quantities(text))
