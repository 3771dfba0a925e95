"""How much a text is about the topic."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from catchup.store import Store
from catchup.text.language import detect_language, stop_words
from catchup.text.terms import has_cjk, stem, words

MOST_TERMS = 24
_ABOUT_THE_PIECE = frozenset(["amid", "analysis", "explained", "latest", "overview", "recap", "truth", "update"])
# Japanese has no spaces, but a word mostly keeps to one script. Short runs of hiragana are grammar.
_SCRIPT_RUN = re.compile("([ァ-ヶー]{2,}|[一-鿿々]{2,})|^([ぁ-ん]{3,}?)[のがをはと]?(?![ぁ-ん])|[ぁ-んァ-ヶー一-鿿々]")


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
        ignored = stop_words(language) | _ABOUT_THE_PIECE
        said = [word for word in dict.fromkeys(_words_of(text)) if word not in ignored][:MOST_TERMS]
        library = store.articles.last_id()
        rarity = {word: math.log(1 + (library + 1) / (store.index.frequency(word) + 0.5)) for word in said}
        weights: dict[str, float] = defaultdict(float)
        for word, weight in rarity.items():
            for part in (parts := words(word)):
                weights[stem(part)] += weight / len(parts) / sum(rarity.values())
        pairs = [pair for pair in pairwise(words(text)) if set(pair) <= set(said) and not has_cjk(text)]
        phrases = [" ".join(map(stem, pair)) for pair in pairs if store.index.frequency(" ".join(pair)) > 1]
        rarest = sorted(said, key=rarity.__getitem__, reverse=True)[:2]
        return cls(text, language, dict(weights), tuple(phrases), tuple(rarest))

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


def _words_of(text: str) -> list[str]:
    if not re.search("[ぁ-ヶ]", text):
        return words(text)
    runs = [found[1] or found[2] for found in _SCRIPT_RUN.finditer(text) if found[1] or found[2]]
    return runs + words(_SCRIPT_RUN.sub(" ", text)) or words(text)
