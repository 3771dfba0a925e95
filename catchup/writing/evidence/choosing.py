"""Choosing a post's passages: the lead, an opening for each turn of events, then what adds most. Nothing twice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

import numpy as np
from numpy.typing import NDArray

from catchup.models.embedding import Embedder
from catchup.text.terms import length_in_words
from catchup.writing.evidence import cues
from catchup.writing.evidence.candidates import LONGEST_PASSAGE, Candidate, with_meanings
from catchup.writing.evidence.disputes import disputed_figure
from catchup.writing.evidence.lead import STILL_CURRENT, as_an_opening, could_open, is_news, lead_and_rest
from catchup.writing.evidence.likeness import likeness
from catchup.writing.evidence.sources import ONE_AFFAIR
from catchup.writing.evidence.topic import Topic
from catchup.writing.material import Findings, Passage

SHORTLIST = 120
SAME_FACT = 0.4
STRAYS = -0.2
SPARE = 12
ONE_EVENT = timedelta(hours=60)
ANOTHER_DAY = timedelta(hours=20)
MOST_TURNS = 6
WORDS_A_TURN, WORDS_BESIDE_AN_EVENT = 85, 250
ENOUGH_WORDS = 200  # past which a post would rather be short than padded
PADDING = 1.3  # how far a passage's gain may fall below the best ones' worth


def choose(
    found: Sequence[Candidate], topic: Topic | None, words: int, words_an_article: int, embedder: Embedder | None
) -> Findings:
    """`found` is best first, and not empty."""
    shortlist = [*found[:SHORTLIST], *filter(could_open, found[SHORTLIST:])]
    shortlist = with_meanings(shortlist, topic.text if topic else "", embedder)
    is_broad = bool(topic and topic.is_terse)  # a bare name asks for all that has happened, the latest first
    lead, rest = lead_and_rest(shortlist, is_broad=is_broad)
    shortlist = [lead, *(candidate for candidate in rest if _belongs(candidate, lead))]
    picker = _Picker(shortlist, _of_the_main_event(shortlist, is_broad), words_an_article)
    picker.open_turns(words)
    picker.fill(words)
    return Findings(picker.passages(), picker.spare())


class _Picker:
    """Works on rows of the shortlist. The first is the lead."""

    def __init__(self, shortlist: list[Candidate], main: set[int], words_an_article: int) -> None:
        self._shortlist, self._words_an_article = shortlist, words_an_article
        vectors = [candidate.vector for candidate in shortlist if candidate.vector is not None]
        self._alike = likeness([c.passage.text for c in shortlist], np.array(vectors) if vectors else None)
        self._alike += 0.2 * _same_news(shortlist)
        self._worth = [candidate.worth for candidate in shortlist]
        self._floor = sorted(self._worth)[-3:][0] - PADDING
        self._lengths = [length_in_words(candidate.passage.text) for candidate in shortlist]
        self._articles = [candidate.passage.source.article_id for candidate in shortlist]
        self._main = main  # the articles on the main event, if there is one
        self._turns = (
            {} if main else {self._articles[0]: self._articles[0]}
        )  # for each article, the turn that it adds to
        self._chosen, self._taken = [0], Counter({self._articles[0]: self._lengths[0]})

    def open_turns(self, words: int) -> None:
        """A detail makes sense only after the news that it is a detail of."""
        lead = self._shortlist[0]
        news = [row for row, c in enumerate(self._shortlist) if row and c.reading.central and is_news(c)]
        openers = {
            self._articles[row]: row for row in sorted(news, key=lambda row: as_an_opening(self._shortlist[row]))
        }
        # An ending that was found deep in an article leaves that article's own news still to be told.
        for article in self._main | ({self._articles[0]} if lead.place < 3 else set()):
            openers.pop(article, None)
        for _ in range(words // WORDS_BESIDE_AN_EVENT if self._main else min(MOST_TURNS, words // WORDS_A_TURN)):
            gains = self._gains(self._words_an_article)
            promise = {
                row: gains[row] + as_an_opening(candidate) + 2 * candidate.reading.relevance
                for row in openers.values()
                if row in gains and gains[row] > self._floor and self._is_a_new_turn(candidate := self._shortlist[row])
            }
            if not promise:
                return
            self._take(best := max(promise, key=promise.__getitem__))
            self._turns[self._articles[best]] = self._articles[best]

    def fill(self, words: int) -> None:
        while self._taken.total() < words:
            gains, thin = self._gains(self._words_an_article), self._taken.total() < ENOUGH_WORDS
            rows = [row for row in gains if self._articles[row] in self._main or self._turn_of(row)]
            if thin and (not rows or (len(self._taken) == 1 and len(self._chosen) > 2)):
                rows = [row for row in gains if not self._taken[self._articles[row]]] or list(gains)
            best = max(rows, key=gains.__getitem__, default=None)
            if best is None or (not thin and gains[best] < self._floor):
                return
            if self._articles[best] not in self._main:
                self._turns[self._articles[best]] = self._turn_of(best) or self._articles[best]
            self._take(best)

    def passages(self) -> tuple[Passage, ...]:
        """In the order chosen. One that leans on the sentence before it is joined to that."""
        told = {
            row: replace(self._shortlist[row].passage, turn=self._turns.get(self._articles[row]))
            for row in self._chosen
        }
        told[0] = replace(told[0], role="lead")
        for row in sorted(self._chosen[1:], key=lambda row: told[row].start, reverse=True):
            before = self._chosen_before(row)
            if before is not None and (self._shortlist[row].leans or _fit_together(told[before], told[row])):
                told[before] = _joined(told[before], told.pop(row), self._shortlist[row].reading.text)
        return tuple((told | self._one_dispute(told)).values())

    def spare(self) -> tuple[Passage, ...]:
        """The next best, for the user to add."""
        used = len(self._chosen)
        while len(self._chosen) < used + SPARE and (gains := self._gains(2 * self._words_an_article)):
            self._take(max(gains, key=gains.__getitem__))
        return tuple(self._shortlist[row].passage for row in self._chosen[used:])

    def _gains(self, words_an_article: int) -> dict[int, float]:
        """What each passage that may still be taken would add."""
        overlap = self._alike[:, self._chosen].max(axis=1).tolist()
        chosen = [self._shortlist[row].passage for row in self._chosen]
        heard = Counter(passage.speaker for passage in chosen if passage.speaker)
        witnesses = {(passage.source, passage.speaker) for passage in chosen if passage.speaker and not self._main}
        said = " ".join(" ".join((passage.text, *passage.strangers)) for passage in chosen)
        return {
            row: self._worth[row]
            - overlap[row]
            - (0.2 if self._articles[row] in self._main else 0.5) * self._taken[self._articles[row]] / words_an_article
            + 0.4 * ((candidate.passage.source, candidate.passage.speaker) in witnesses)
            - 0.25 * (not self._main and self._articles[row] not in self._turns.values())
            - 0.1 * heard[candidate.passage.speaker or ""]
            - 0.15 * sum(name not in said for name in candidate.passage.strangers)
            + (0.15 if self._chosen_before(row) is not None else -0.6 * candidate.leans)
            for row, candidate in enumerate(self._shortlist)
            if overlap[row] < SAME_FACT and self._taken[self._articles[row]] + self._lengths[row] <= words_an_article
        }

    def _turn_of(self, row: int) -> int | None:
        """Another report of a turn may add to it, with what somebody said or what others report too."""
        candidate, turn = self._shortlist[row], self._turns.get(self._articles[row])
        if turn == self._articles[row]:
            return turn
        if not (candidate.echo > 0.25 or candidate.passage.speaker):
            return None
        openers = (self._shortlist[other].passage for other in self._chosen if self._articles[other] in self._turns)
        same = [passage for passage in openers if _are_of_one_turn(passage, candidate.passage)]
        same.sort(key=lambda passage: passage.speaker != candidate.passage.speaker)
        return turn or next((self._turns[passage.source.article_id] for passage in same), None)

    def _is_a_new_turn(self, candidate: Candidate) -> bool:
        """A second report of a story adds one only if it has a new witness, or comes a day apart."""
        passage = candidate.passage
        told = [self._shortlist[row].passage for row in self._chosen[self._shortlist[0].place >= 3 :]]
        if candidate.is_on_the_record:
            return all(other.speaker != passage.speaker for other in told)
        return not any(_are_of_one_turn(other, passage) for other in told)

    def _take(self, row: int) -> None:
        self._chosen.append(row)
        self._taken[self._articles[row]] += self._lengths[row]

    def _chosen_before(self, row: int) -> int | None:
        """The chosen passage that ends where this one starts."""
        text, start = self._shortlist[row].reading.text, self._shortlist[row].passage.start
        for other in self._chosen:
            passage = self._shortlist[other].passage
            end = passage.start + len(passage.text)
            if self._articles[other] == self._articles[row] and end <= start and not text[end:start].strip():
                return None if self._shortlist[other].leans else other
        return None

    def _one_dispute(self, told: dict[int, Passage]) -> dict[int, Passage]:
        """A chosen passage and one from another outlet that gives a different figure for the same thing."""
        for row, ours in told.items():
            for other in map(int, (self._alike[row] >= SAME_FACT).nonzero()[0]):
                theirs = self._shortlist[other].passage
                room = self._taken[self._articles[other]] + self._lengths[other] <= self._words_an_article
                if room and _are_rivals(ours, theirs) and disputed_figure(ours.text, theirs.text):
                    theirs = replace(theirs, role=ours.role, turn=ours.turn)
                    return {row: replace(ours, dispute=ours.key), other: replace(theirs, dispute=ours.key)}
        return {}


def _belongs(candidate: Candidate, lead: Candidate) -> bool:
    """A report may stray to other matters. A passing mention has to be of the same time and the same matter."""
    if not candidate.coverage and candidate.meaning < STRAYS:
        return False
    near = abs(candidate.passage.source.date - lead.passage.source.date) <= ONE_AFFAIR
    return candidate.reading.central or (near and candidate.centrality >= 0.3)


def _of_the_main_event(shortlist: Sequence[Candidate], is_broad: bool) -> set[int]:
    """The articles on the lead's event, if the topic is mostly that. Otherwise the post is a timeline."""
    lead = shortlist[0].reading
    readings = list({candidate.reading.article.id: candidate.reading for candidate in shortlist}.values())
    near = [r for r in readings if abs(r.article.date - lead.article.date) <= ONE_EVENT]
    same = [r for r in readings if r is lead or (r.article.story and r.article.story == lead.article.story)]
    # Stories are grouped with some error, so a few articles of one day are taken to be on one event.
    if len({r.article.story for r in near if r.central}) <= 2:
        same += near
    ids = {reading.article.id for reading in same}
    weights = {r.article.id: r.relevance**4 for r in readings if r.central}
    needed = 0.85 if is_broad else 0.5
    is_most = sum(weights.get(article, 0) for article in ids) >= needed * sum(weights.values())
    return ids if is_most and (shortlist[0].place < 3 or ids.issuperset(weights)) else set()


def _are_of_one_turn(one: Passage, other: Passage) -> bool:
    return one.story == other.story and abs(one.source.date - other.source.date) <= ANOTHER_DAY


def _are_rivals(ours: Passage, theirs: Passage) -> bool:
    same_time = abs(ours.source.date - theirs.source.date) <= STILL_CURRENT
    both_or_neither_past = bool(cues.HISTORY.search(ours.text)) == bool(cues.HISTORY.search(theirs.text))
    return same_time and both_or_neither_past and ours.source.outlet != theirs.source.outlet


def _fit_together(first: Passage, second: Passage) -> bool:
    alike = first.role == second.role and second.speaker in (None, first.speaker)
    return alike and length_in_words(f"{first.text} {second.text}") <= LONGEST_PASSAGE


def _joined(first: Passage, second: Passage, article: str) -> Passage:
    text = article[first.start : second.start + len(second.text)]
    strangers = dict.fromkeys(name for name in first.strangers + second.strangers if name not in first.text)
    return replace(first, text=text, strangers=tuple(strangers))


def _same_news(shortlist: Sequence[Candidate]) -> NDArray[np.bool_]:
    """Pairs that each give one day's main news. Outlets word that most variously, so less likeness proves a repeat."""
    tells_the_news = [not (c.place or c.is_on_the_record) or bool(cues.OUTCOME.search(c.gist)) for c in shortlist]
    main = np.array([True, *tells_the_news[1:]])
    hours = np.array([candidate.passage.source.date.timestamp() / 3600 for candidate in shortlist])
    final = np.array([bool(cues.LAST_WORD.search(candidate.gist)) for candidate in shortlist])
    same: NDArray[np.bool_] = np.outer(main, main) & (abs(hours[:, None] - hours) < 30) & (final[:, None] == final)
    return same
