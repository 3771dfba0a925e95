"""Whether a new article on a known story has news, or only tells it again."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from catchup.analysis.factcheck import quantities
from catchup.records import Article
from catchup.text.prose import body_sentences
from catchup.text.terms import terms

LEAD_SENTENCES = 3
NEW_WORDS = 0.4  # the share of a sentence's words that is more than another wording would bring
NEW_WORDS_BESIDE_A_FIGURE = 0.1
SAME_BREATH = timedelta(hours=1)  # outlets that publish this close together had the same facts


@dataclass(frozen=True)
class Known:
    """What the reports that the user already has say."""

    terms: frozenset[str]
    figures: frozenset[float]
    latest: datetime

    @classmethod
    def of(cls, reports: Sequence[tuple[Article, str]]) -> "Known":
        text = "\n".join(f"{article.title}\n{text}" for article, text in reports)
        return cls(frozenset(terms(text)), frozenset(_figures(text)), max(article.date for article, _ in reports))

    def novelty(self, text: str) -> float:
        said = set(terms(text))
        return len(said - self.terms) / max(1, len(said))

    def lacks(self, text: str) -> bool:
        return self.novelty(text) >= (NEW_WORDS_BESIDE_A_FIGURE if _figures(text) - self.figures else NEW_WORDS)


def news_in(article: Article, text: str, known: Known) -> list[str]:
    """The opening sentences that say something new. A report leads with its news, so the rest is not searched."""
    if article.copy_of or article.date < known.latest + SAME_BREATH or not known.lacks(article.title):
        return []
    lead = body_sentences(text, article.language or "en")[:LEAD_SENTENCES]
    return [sentence.text for sentence in lead if known.lacks(sentence.text)]


def _figures(text: str) -> set[float]:
    return {quantity.value for quantity in quantities(text)}
