"""How much a text is about the topic."""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from catchup.store import Store
from catchup.text.language import detect_language, stop_words
from catchup.text.terms import stem, words

MOST_TERMS = 24
_GRAMMAR = re.compile("[\u3041-\u309f]")  # a pair of characters with hiragana in it is mostly a word's ending


@dataclass(frozen=True)
class Topic:
    text: str
    weights: Mapping[str, float]  # by stem, adding up to 1: the rarer a word in the library, the more it says
    key_words: tuple[str, ...]  # the rarest two

    @classmethod
    def of(cls, text: str, store: Store) -> "Topic":
        ignored = stop_words(detect_language(text))
        said = [word for word in dict.fromkeys(words(text)) if word not in ignored]
        said = ([word for word in said if not _GRAMMAR.search(word)] or said)[:MOST_TERMS]
        library = store.articles.last_id()
        rarity = {stem(word): math.log(1 + (library + 1) / (store.index.frequency(word) + 0.5)) for word in said}
        weights = {term: weight / sum(rarity.values()) for term, weight in rarity.items()}
        return cls(text, weights, tuple(sorted(said, key=lambda word: -rarity[stem(word)])[:2]))

    def coverage(self, terms: Collection[str]) -> float:
        """The share of the topic that these terms hold."""
        return sum(weight for term, weight in self.weights.items() if term in terms)

    def emphasis(self, counts: Counter[str]) -> float:
        """Like `coverage`, but a word counts in full only when the text keeps coming back to it."""
        half = 0.5 + counts.total() / 300
        return sum(weight * counts[term] / (counts[term] + half) for term, weight in self.weights.items())
