"""How much a text is about the topic."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from catchup.store import Store
from catchup.text.language import detect_language, stop_words
from catchup.text.terms import STOP_WORDS, has_cjk, stem, terms, words

MOST_TERMS = 24
LONGEST_WITH_NAMES = 6  # terms; an article may be on a longer topic without every name in it
_ABOUT_THE_PIECE = frozenset(["amid", "analysis", "explained", "latest", "overview", "recap", "truth", "update"])
_CAPITALISED = re.compile(r"\b[a-z]?[A-Z][\w-]+(?: [a-z]?[A-Z][\w-]+)*")
_NUMBERED_NAME = re.compile(r"([a-z]?[A-Z][A-Za-z]+)[ -](\d{1,3}(?:\.\d)?)(?![\d,])")
# Japanese has no spaces, but a word mostly keeps to one script. Short runs of hiragana are grammar.
_SCRIPT_RUN = re.compile("([ァ-ヶー]{2,}|[一-鿿々]{2,})|^([ぁ-ん]{3,}?)[のがをはと]?(?![ぁ-ん])|[ぁ-んァ-ヶー一-鿿々]")


@dataclass(frozen=True)
class Topic:
    text: str
    language: str
    weights: Mapping[str, float]  # by stem, adding up to 1: the rarer a word in the library, the more it says
    phrases: tuple[str, ...]  # neighbouring stems that the library has side by side too, such as "ai act"
    key_words: tuple[str, ...]  # the rarest two
    is_terse: bool  # without any one of its words, "Apple buys Netflix" is another topic
    is_headline: bool  # In Title Case, so that its capitals mark no names
    names: frozenset[str] = frozenset()  # the stems by which an article or a sentence shows that it is about them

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
        is_terse = len(said) <= 3 or is_a_pair_of_names(text)
        # "the Larkhaven Sea Pool" and "Reefline Mini 2" have their capitals as names.
        is_a_name = is_a_pair_of_names(text) or text[:1].islower() or (is_terse and _NUMBERED_NAME.search(text))
        is_headline = is_title_case(text) and len(said) > 2 and not is_a_name and store.index.frequency(text) < 3
        return cls(text, language, dict(weights), tuple(phrases), tuple(rarest), is_terse, is_headline)

    @property
    def is_broad(self) -> bool:
        """A bare name asks for all that has happened, where a headline asks for one event."""
        return self.is_terse and not self.is_headline

    @cached_property
    def spellings(self) -> list[re.Pattern[str]]:
        """Names that have to stand whole: an article on the Pixel 7 that has an 8 in it is not on the Pixel 8."""
        numbered = [rf"{name}[\s-]?{re.escape(number)}(?!\d)" for name, number in _NUMBERED_NAME.findall(self.text)]
        whole = numbered + re.findall("[ァ-ヶー]{3,}", self.text) if self.is_terse else []
        return [re.compile(name, re.IGNORECASE) for name in whole]

    def with_names_as_in(self, articles: str) -> "Topic":
        """Of each name, the rarest word and the last: "Ana Ruiz" is no other Ruiz, nor "Reefline Mini" any Reefline."""
        if self.is_headline or len(self.weights) > LONGEST_WITH_NAMES:
            return self
        first, _, rest = self.text.partition(" ")
        typed = self.text if self.is_terse or rest[:1].isupper() else f"{first.lower()} {rest}"
        runs = (terms(run) for run in _CAPITALISED.findall(as_written_in(articles, typed)))
        names = filter(None, ([term for term in run if term in self.weights] for run in runs))
        return replace(self, names=frozenset(t for n in names for t in (max(n, key=self.weights.__getitem__), n[-1])))

    def coverage(self, terms: Collection[str]) -> float:
        """The share of the topic that these terms hold."""
        return sum(weight for term, weight in self.weights.items() if term in terms)

    def is_named_by(self, terms: Collection[str]) -> bool:
        """By all its names, or by a good part of its words."""
        return self.coverage(terms) >= 0.4 or (bool(self.names) and self.names.issubset(terms))

    def phrasing(self, terms: Sequence[str]) -> float:
        """The share of its phrases that a text has: the EU's AI Act is not every EU act on AI."""
        text = f" {' '.join(terms)} "
        return sum(f" {phrase} " in text for phrase in self.phrases) / len(self.phrases) if self.phrases else 1

    def emphasis(self, counts: Counter[str]) -> float:
        """Like `coverage`, but a word counts in full only when the text keeps coming back to it."""
        half = 0.5 + counts.total() / 300
        return sum(weight * counts[term] / (counts[term] + half) for term, weight in self.weights.items())


def as_written_in(articles: str, topic: str) -> str:
    """With the capitals that the articles mostly give its words inside a sentence: "openai" becomes "OpenAI"."""

    def usual(word: re.Match[str]) -> str:
        spellings = Counter(re.findall(rf"(?<=[\w,] )(?i:{word[0]})\b", articles))
        is_a_name = spellings.total() > 1 + 5 * spellings[word[0]] and word[0] not in STOP_WORDS
        return spellings.most_common(1)[0][0] if is_a_name else word[0]

    return re.sub(r"(?<![\w'’-])[a-z]{2,}\b", usual, topic)


def is_title_case(text: str) -> bool:
    lower = [word.islower() for word in text.split() if word not in STOP_WORDS and word[0].isalpha()]
    return not has_cjk(text) and sum(lower) <= len(lower) // 5


def is_a_pair_of_names(text: str) -> bool:
    return bool(re.fullmatch(r"[A-Z]\S*(?: [A-Z]\S*)? (?:and|&|vs?\.?) [A-Z]\S*(?: [A-Z]\S*)?", text))


def _words_of(text: str) -> list[str]:
    if not re.search("[ぁ-ヶ]", text):
        return words(text)
    runs = [found[1] or found[2] for found in _SCRIPT_RUN.finditer(text) if found[1] or found[2]]
    return runs + words(_SCRIPT_RUN.sub(" ", text)) or words(text)
