"""An article made ready for analysis, and how rare its terms are in the library."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from catchup.text.language import detect_language, stop_words
from catchup.text.prose import body_sentences
from catchup.text.sentences import Sentence
from catchup.text.terms import has_cjk, length_in_words, stem, words

OPENING = 6000  # characters; what an article is about is plain by then
WORDS_A_MINUTE = 240
_NEW_SENTENCE = re.compile(r"\n| [A-Z]")
_GRAMMAR = re.compile("[ぁ-ん]")  # in Japanese, a pair of characters with hiragana in it is mostly an ending


@dataclass(frozen=True, slots=True)
class Document:
    title: str
    opening: str
    language: str
    minutes: int
    sentences: tuple[Sentence, ...]  # the prose of the opening
    terms: tuple[tuple[str, ...], ...]  # of each sentence
    title_terms: tuple[str, ...]
    counts: Counter[str]  # of all those terms

    @property
    def prose(self) -> str:
        """One sentence a line; for a text with no whole sentence, what there is."""
        return "\n".join(sentence.text for sentence in self.sentences) or self.opening

    @property
    def gist(self) -> str:
        """What is embedded."""
        return f"{self.title}. {' '.join(sentence.text for sentence in self.sentences[:8]) or self.opening}"


def read_document(title: str, text: str) -> Document:
    opening = _without_headline(title, text[:OPENING])
    language = detect_language(f"{title}\n{opening}")
    sentences = tuple(body_sentences(opening, language))
    terms = tuple(subject_terms(sentence.text, language) for sentence in sentences)
    title_terms = subject_terms(title, language)
    counts = Counter(title_terms)
    for found in terms or [subject_terms(opening, language)]:
        counts.update(found)
    minutes = max(1, round(length_in_words(text) / WORDS_A_MINUTE))
    return Document(title, opening, language, minutes, sentences, terms, title_terms, counts)


def _without_headline(title: str, text: str) -> str:
    """Some pages repeat it, run into the standfirst. In a short post, the title is the text."""
    rest = text.removeprefix(title)
    return rest.lstrip() if len(rest) > 500 and len(title) > 25 and _NEW_SENTENCE.match(rest) else text


def subject_terms(text: str, language: str) -> tuple[str, ...]:
    empty = stop_words(language)
    if has_cjk(text):
        return tuple(stem(w) if w.isascii() else w for w in words(text) if w not in empty and not _GRAMMAR.search(w))
    return tuple([stem(word) for word in words(text) if word not in empty])


@dataclass(frozen=True, slots=True)
class Rarity:
    counts: Mapping[str, int]  # how many articles hold each term
    articles: int

    def of(self, term: str) -> float:
        """Inverse document frequency. The padding keeps a new library from taking its few shared terms for common."""
        return math.log((self.articles + 100) / (self.counts.get(term, 0) + 1))
