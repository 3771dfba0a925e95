"""Finds the sentences of the sources that a claim rests on."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from catchup.analysis.factcheck.numbers import Quantity
from catchup.analysis.factcheck.records import Evidence, Source
from catchup.analysis.factcheck.wording import Wording, letters, read
from catchup.text.language import detect_language
from catchup.text.sentences import Sentence, split_sentences

MOST_PASSAGES = 4
SHORTEST_QUOTE = 20  # characters; anything shorter is shown with the sentence before it


@dataclass(frozen=True, eq=False)
class Passage:
    """One sentence of a source."""

    source: int
    sentence: Sentence
    wording: Wording
    previous: "Passage | None"


class Material:
    """All that a claim may draw on."""

    def __init__(self, sources: tuple[Source, ...]) -> None:
        self.sources = sources
        self.passages: list[Passage] = []
        self.languages: list[str] = []
        for number, source in enumerate(sources):
            language, sentences = _read_source(source.text)
            self.languages.append(language)
            previous = None
            for sentence, wording in sentences:
                self.passages.append(previous := Passage(number, sentence, wording, previous))
        self.context = read("\n".join(source.context for source in sources))
        self._frequency = Counter(term for passage in self.passages for term in passage.wording.terms)

    @property
    def language(self) -> str:
        return Counter(self.languages).most_common(1)[0][0]

    @cached_property
    def wordings(self) -> list[Wording]:
        return [self.context, *(passage.wording for passage in self.passages)]

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset().union(*(wording.all_terms for wording in self.wordings))

    @cached_property
    def spoken(self) -> frozenset[str]:
        """The meaningful terms of the sources' own text, without their context."""
        return frozenset(self._frequency)

    @cached_property
    def quantities(self) -> list[Quantity]:
        return [quantity for wording in self.wordings for quantity in wording.quantities]

    @cached_property
    def letters(self) -> list[str]:
        return [letters(passage.sentence.text) for passage in self.passages]

    def weight(self, terms: Iterable[str]) -> float:
        """A word that is all over the sources says little about where a claim comes from."""
        return math.fsum(1 / math.sqrt(self._frequency[term] or 1) for term in terms)

    def ranked(self, claim: Wording) -> list[Passage]:
        return sorted(self.passages, key=lambda passage: -self.weight(claim.terms & passage.wording.terms))

    def closest(self, claim: Wording) -> list[Passage]:
        """The few sentences that between them hold most of the claim, best first."""
        chosen: list[Passage] = []
        wanted, candidates = claim.terms, self.ranked(claim)[:20]

        def gain(passage: Passage) -> float:
            terms = passage.wording.terms
            # One stray word in another source is a coincidence.
            is_stray = chosen and passage.source != chosen[0].source and len(claim.terms & terms) < 2
            if is_stray or not wanted & terms:
                return 0
            return self.weight(wanted & terms) + 0.1 * self.weight(claim.terms & terms)

        while len(chosen) < MOST_PASSAGES and (best := max(candidates, key=gain, default=None)) and gain(best):
            chosen.append(best)
            wanted -= best.wording.terms
        return chosen

    def holding(self, text: str) -> list[Passage]:
        """The run of sentences in which these very words stand; whole sentences for choice."""
        wanted = letters(text)
        runs = []
        for number in range(len(self.sources)) if wanted else ():
            own = [(p, said) for p, said in zip(self.passages, self.letters, strict=True) if p.source == number]
            for match in re.finditer(re.escape(wanted), "".join(said for _, said in own)):
                runs.append(_overlapping(own, *match.span()))
                if letters(" ".join(passage.sentence.text for passage in runs[-1])) == wanted:
                    return runs[-1]
        return runs[0] if runs else []

    def evidence(self, passages: list[Passage]) -> tuple[Evidence, ...]:
        """Neighbouring sentences of a paragraph make one quotation."""
        runs: list[list[Passage]] = []
        short = [p.previous for p in passages if p.previous and len(p.sentence.text) < SHORTEST_QUOTE]
        for passage in in_order([*passages, *short]):
            last = runs[-1][-1] if runs else None
            if (
                last
                and passage.previous is last
                and (last in short or last.sentence.paragraph == passage.sentence.paragraph)
            ):
                runs[-1].append(passage)
            else:
                runs.append([passage])
        rank = {passage: place for place, passage in enumerate(dict.fromkeys([*passages, *short]))}
        runs.sort(key=lambda run: min(map(rank.__getitem__, run)))
        return tuple(
            Evidence(run[0].source, self.sources[run[0].source].text[run[0].sentence.start : run[-1].sentence.end])
            for run in runs
        )


@dataclass(frozen=True, eq=False)
class Case:
    """A claim, and the sentences that it is held against."""

    claim: Wording
    material: Material
    closest: list[Passage]
    language: str = "en"
    is_heading: bool = False
    sums_up: bool = False  # whether it may draw on the whole of its one source

    @cached_property
    def related(self) -> list[Wording]:
        return [passage.wording for passage in self.material.ranked(self.claim)[:8]]


def closest_sources(text: str, sources: tuple[Source, ...]) -> list[int]:
    """The indexes of the sources, starting with the one that has the sentence most like this text."""
    material = Material(sources)
    return list(dict.fromkeys(passage.source for passage in material.ranked(read(text))))


def in_order(passages: Iterable[Passage]) -> list[Passage]:
    return sorted(set(passages), key=lambda passage: (passage.source, passage.sentence.start))


def _overlapping(passages: list[tuple[Passage, str]], start: int, end: int) -> list[Passage]:
    found, position = [], 0
    for passage, said in passages:
        if position < end and position + len(said) > start:
            found.append(passage)
        position += len(said)
    return found


@lru_cache(maxsize=128)
def _read_source(text: str) -> tuple[str, list[tuple[Sentence, Wording]]]:
    language = detect_language(text)
    return language, [(sentence, read(sentence.text, language)) for sentence in split_sentences(text, language)]
