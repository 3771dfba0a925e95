"""How much a text is about the topic."""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from catchup.store import Store
from catchup.text.language import detect_language, stop_words
from catchup.text.terms import has_cjk, stem, words

MOST_TERMS = 24
_GRAMMAR = re.compile("[\u3041-\u309f]")  # a pair of characters with hiragana in it is mostly a word's ending


@dataclass(frozen=True)
class Topic:
    text: str
    language: str
    weights: Mapping[str, float]  # by stem, adding up to 1: the rarer a word in the library, the more it says
    phrases: tuple[str, ...]  # neighbouring stems that the library has side by side too, such as "ai act"
    key_words: tuple[str, ...]  # the rarest two

    @classmethod
    def of(cls, text: str, store: Store) -> "Topic":
        # A few names are too little to tell a language by, so a Latin topic is in the library's own.
        language, held = detect_language(text), store.analyses.languages()
        language = language if has_cjk(text) or language in held[:3] or not held else held[0]
        ignored = stop_words(language)
        said = [word for word in dict.fromkeys(words(text)) if word not in ignored]
        said = ([word for word in said if not _GRAMMAR.search(word)] or said)[:MOST_TERMS]
        library = store.articles.last_id()
        rarity = {stem(word): math.log(1 + (library + 1) / (store.index.frequency(word) + 0.5)) for word in said}
        weights = {term: weight / sum(rarity.values()) for term, weight in rarity.items()}
        pairs = [pair for pair in pairwise(words(text)) if set(pair) <= set(said) and not has_cjk(text)]
        phrases = [" ".join(map(stem, pair)) for pair in pairs if store.index.frequency(" ".join(pair)) > 1]
        return cls(
            text, language, weights, tuple(phrases), tuple(sorted(said, key=lambda word: -rarity[stem(word)])[:2])
        )

    def coverage(self, terms: Collection[str]) -> float:
        """The share of the topic that these terms hold."""
        return sum(weight for term, weight in self.weights.items() if term in terms)

    def phrasing(self, terms: Sequence[str]) -> float:
        """The share of its phrases that a text has: the EU's AI Act is not every EU act on AI."""
        text = f" {' '.join(terms)} "
        return sum(f" {phrase} " in text for phrase in self.phrases) / len(self.phrases) if self.phrases else 1

    def emphasis(self, counts: Counter[str]) -> float:
        """Like `coverage`, but a word counts in full only when the text keeps coming back to it."""
        half = 0.5 + counts.total() / 300
        return sum(weight * counts[term] / (counts[term] + half) for term, weight in self.weights.items())
