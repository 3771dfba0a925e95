"""Choosing a post's passages: the lead, the news of each turn, then what adds most. Nothing twice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from catchup.models.embedding import Embedder
from catchup.text.terms import length_in_words
from catchup.writing.evidence import cues
from catchup.writing.evidence.candidates import Candidate
from catchup.writing.evidence.disputes import in_dispute
from catchup.writing.evidence.gathering import LONGEST_PASSAGE, with_meanings
from catchup.writing.evidence.lead import as_an_opening, could_open, lead_and_rest
from catchup.writing.evidence.likeness import SAME_FACT, likeness
from catchup.writing.evidence.sorting import ONE_AFFAIR
from catchup.writing.evidence.topic import Topic
from catchup.writing.evidence.turns import Turns
from catchup.writing.material import Findings, Passage

SHORTLIST = 120
STRAYS = -0.2  # the meaning below which a sentence that does not name the topic is off it
SPARE = 12
ENOUGH_WORDS = 200  # past which a post would rather be short than padded
PADDING = 1.3  # how far a passage's gain may fall below the best ones' worth


def choose(
    found: Sequence[Candidate], topic: Topic | None, words: int, words_an_article: int, embedder: Embedder | None
) -> Findings:
    """`found` is best first, and not empty."""
    shortlist = [*found[:SHORTLIST], *filter(could_open, found[SHORTLIST:])]
    shortlist = with_meanings(shortlist, topic.text if topic else "", embedder)
    is_broad = bool(topic and topic.is_broad)
    lead, rest = lead_and_rest(shortlist, is_broad=is_broad)
    shortlist = [lead, *(candidate for candidate in rest if _belongs(candidate, lead))]
    picker = _Picker(shortlist, Turns(shortlist, is_broad=is_broad), words_an_article)
    picker.open_turns(words)
    picker.fill(words)
    return Findings(picker.passages(), picker.spare())


class _Picker:
    def __init__(self, shortlist: list[Candidate], turns: Turns, words_an_article: int) -> None:
        """The shortlist starts with the lead."""
        self._shortlist, self._turns, self._words_an_article = shortlist, turns, words_an_article
        vectors = [candidate.vector for candidate in shortlist if candidate.vector is not None]
        alike = likeness([c.passage.text for c in shortlist], np.array(vectors) if vectors else None)
        self._alike = dict(zip(shortlist, alike + 0.2 * _same_news(shortlist), strict=True))
        self._floor = sorted(candidate.worth for candidate in shortlist)[-3:][0] - PADDING
        self._chosen: list[Candidate] = []
        self._taken: Counter[int] = Counter()  # words, by article
        self._rivals: dict[Candidate, Candidate] = {}  # from another outlet, with another figure for the same thing
        self._take_with_its_rival(shortlist[0])

    def open_turns(self, words: int) -> None:
        """The article that is closest to the request comes first, whatever has happened since."""
        closest = max(candidate.reading.relevance for candidate in self._shortlist)
        for _ in range(self._turns.room(words)):
            gains = self._gains(self._words_an_article)
            openers = [opener for opener in self._turns.openers() if gains.get(opener, self._floor) > self._floor]
            if not openers:
                return
            promise = {c: gains[c] + as_an_opening(c) + 2 * c.reading.relevance for c in openers}
            self._take_with_its_rival(best := max(openers, key=lambda c: (c.reading.relevance == closest, promise[c])))
            self._turns.add(best, opens=True)

    def fill(self, words: int) -> None:
        while self._taken.total() < words:
            gains, is_thin = self._gains(self._words_an_article), self._taken.total() < ENOUGH_WORDS
            fitting = list(filter(self._turns.admits, gains))
            if is_thin and (not fitting or (len(self._taken) == 1 and len(self._chosen) > 2)):
                fitting = [candidate for candidate in gains if not self._taken[candidate.article_id]] or list(gains)
            best = max(fitting, key=gains.__getitem__, default=None)
            if best is None or (gains[best] < self._floor and not is_thin):
                return
            self._take_with_its_rival(best)
            self._turns.add(best)

    def passages(self) -> tuple[Passage, ...]:
        """In the order chosen. Neighbours in an article are joined."""
        lead, *others = self._chosen
        told = {candidate: replace(candidate.passage, turn=self._turns.of(candidate)) for candidate in self._chosen}
        told[lead] = replace(told[lead], role="lead")
        told |= {ours: replace(told[ours], dispute=rival.passage.key) for ours, rival in self._rivals.items()}
        for candidate in sorted(others, key=lambda candidate: candidate.place, reverse=True):
            before = self._chosen_before(candidate)
            if before and (candidate.leans or _fit_together(told[before], told[candidate])):
                told[before] = _joined(told[before], told.pop(candidate), candidate.reading.text)
        rivals = {rival.passage.key: rival.passage for rival in self._rivals.values()}
        beside = [
            replace(rivals[p.dispute], role=p.role, turn=p.turn, dispute=p.dispute) for p in told.values() if p.dispute
        ]
        return (*told.values(), *beside)

    def spare(self) -> tuple[Passage, ...]:
        """The next best, for the user to add."""
        used = len(self._chosen)
        while len(self._chosen) < used + SPARE and (gains := self._gains(2 * self._words_an_article)):
            self._take(max(gains, key=gains.__getitem__))
        return tuple(candidate.passage for candidate in self._chosen[used:])

    def _take(self, candidate: Candidate) -> None:
        self._chosen.append(candidate)
        self._taken[candidate.article_id] += candidate.length

    def _take_with_its_rival(self, candidate: Candidate) -> None:
        self._take(candidate)
        for other, alike in zip(self._shortlist, self._alike[candidate].tolist(), strict=True):
            if not other.leans and self._is_free(other, self._words_an_article) and in_dispute(candidate, other, alike):
                self._rivals[candidate] = other
                self._taken[other.article_id] += other.length
                return

    def _is_free(self, candidate: Candidate, words_an_article: int) -> bool:
        has_room = self._taken[candidate.article_id] + candidate.length <= words_an_article
        return has_room and candidate not in self._chosen and candidate not in self._rivals.values()

    def _gains(self, words_an_article: int) -> dict[Candidate, float]:
        """What each candidate that may still be taken would add."""
        overlaps = np.max([self._alike[candidate] for candidate in self._chosen], axis=0).tolist()
        told, is_timeline = [candidate.passage for candidate in self._chosen], not self._turns.main
        heard = Counter(passage.speaker for passage in told if passage.speaker)
        witnesses = {(passage.source, passage.speaker) for passage in told if passage.speaker and is_timeline}
        said = " ".join(" ".join((passage.text, *passage.strangers)) for passage in told)
        return {
            c: c.worth
            - overlap
            - (0.2 if c.article_id in self._turns.main else 0.5) * self._taken[c.article_id] / words_an_article
            - 0.25 * (is_timeline and not self._turns.is_opened_by(c.article_id))
            + 0.4 * ((c.passage.source, c.passage.speaker) in witnesses)
            - 0.1 * heard[c.passage.speaker or ""]
            - 0.15 * sum(name not in said for name in c.passage.strangers)
            + (0.15 if self._chosen_before(c) else -0.6 * c.leans)
            for c, overlap in zip(self._shortlist, overlaps, strict=True)
            if overlap < SAME_FACT and self._is_free(c, words_an_article)
        }

    def _chosen_before(self, candidate: Candidate) -> Candidate | None:
        """The chosen passage that ends where this one starts, if that stands alone."""
        start = candidate.passage.start
        for other in self._chosen:
            end = other.passage.start + len(other.passage.text)
            if other.reading is candidate.reading and end <= start and not other.reading.text[end:start].strip():
                return None if other.leans else other
        return None


def _belongs(candidate: Candidate, lead: Candidate) -> bool:
    """A report may stray to other matters. A passing mention has to be of the same time and the same matter."""
    if not candidate.coverage and candidate.meaning < STRAYS:
        return False
    near = abs(candidate.passage.source.date - lead.passage.source.date) <= ONE_AFFAIR
    return candidate.reading.central or (near and candidate.centrality >= 0.3)


def _fit_together(first: Passage, second: Passage) -> bool:
    alike = first.role == second.role and second.speaker in (None, first.speaker) and not second.dispute
    return alike and length_in_words(f"{first.text} {second.text}") <= LONGEST_PASSAGE


def _joined(first: Passage, second: Passage, article: str) -> Passage:
    text = article[first.start : second.start + len(second.text)]
    strangers = dict.fromkeys(name for name in first.strangers + second.strangers if name not in first.text)
    return replace(first, text=text, strangers=tuple(strangers), dispute=first.dispute or second.dispute)


def _same_news(shortlist: Sequence[Candidate]) -> NDArray[np.bool_]:
    """Pairs that each give one day's main news. Outlets word that most variously, so less likeness proves a repeat."""
    main = np.array([True, *(not c.place or bool(c.outcome) for c in shortlist[1:])])
    final = np.array([candidate.is_the_last_word for candidate in shortlist])
    hours = np.array([candidate.passage.source.date.timestamp() / 3600 for candidate in shortlist])
    apart = abs(hours[:, None] - hours)
    apart[0] = apart[:, 0] = apart[0] - 10  # the lead is the news that is retold longest
    days = np.array([next(iter(cues.WEEKDAY.findall(c.opening)), str(row)) for row, c in enumerate(shortlist)])
    one_day = (apart < 20) | ((apart < 60) & (days[:, None] == days))
    same: NDArray[np.bool_] = np.outer(main, main) & one_day & (final[:, None] == final)
    return same
