"""The shape of a post: one main event with a few other turns beside it, or a timeline of turns alone."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from catchup.writing.evidence.candidates import Candidate
from catchup.writing.evidence.lead import as_an_opening, came_before, is_news
from catchup.writing.material import Passage

ONE_EVENT = timedelta(hours=60)
ONE_TURN = timedelta(hours=20)
MOST_TURNS = 6
WORDS_A_TURN = 85
WORDS_BESIDE_AN_EVENT = 250  # of the post, for each other turn


class Turns:
    """A detail makes sense only after its news, so a turn has to be opened before anything is added to it."""

    def __init__(self, shortlist: Sequence[Candidate], *, is_broad: bool) -> None:
        self._shortlist, lead = shortlist, shortlist[0]
        self.main = _of_the_main_event(shortlist, is_broad)
        self._turns = {} if self.main else {lead.article_id: lead.article_id}
        # An ending that was found deep in an article leaves that article's own news still to be told.
        self._told = [lead.passage] if lead.is_at_the_top else []

    def room(self, words: int) -> int:
        return words // WORDS_BESIDE_AN_EVENT if self.main else min(MOST_TURNS, words // WORDS_A_TURN)

    def openers(self) -> list[Candidate]:
        """For each article that has news of its own, the sentence that tells it best."""
        closed = self.main.union(passage.source.article_id for passage in self._told)
        news = [c for c in self._shortlist[1:] if c.reading.central and c.article_id not in closed and is_news(c)]
        best = {candidate.article_id: candidate for candidate in sorted(news, key=as_an_opening)}
        return list(filter(self._is_new, best.values()))

    def admits(self, candidate: Candidate) -> bool:
        return candidate.article_id in self.main or self._fitting(candidate) is not None

    def is_opened_by(self, article_id: int) -> bool:
        return article_id in self._turns.values()

    def add(self, candidate: Candidate, *, opens: bool = False) -> None:
        if candidate.article_id not in self.main:
            self._turns[candidate.article_id] = (not opens and self._fitting(candidate)) or candidate.article_id
        self._told.append(candidate.passage)

    def of(self, candidate: Candidate) -> int | None:
        return self._turns.get(candidate.article_id)

    def _is_new(self, candidate: Candidate) -> bool:
        """A second report of a story adds a turn only if it has a new witness, or comes a day apart."""
        if candidate.is_on_the_record:
            return all(passage.speaker != candidate.passage.speaker for passage in self._told)
        return not any(_are_of_one_turn(passage, candidate.passage) for passage in self._told)

    def _fitting(self, candidate: Candidate) -> int | None:
        """Another report of a turn may add to it, with what somebody said or what others report too."""
        if self.is_opened_by(candidate.article_id):
            return candidate.article_id
        if not (candidate.echo > 0.25 or candidate.passage.speaker):
            return None
        same = [p for p in self._told if p.source.article_id in self._turns and _are_of_one_turn(p, candidate.passage)]
        heard = Counter(
            c.passage.speaker for c in self._shortlist if c.reading is candidate.reading and c.passage.speaker
        )
        same.sort(key=lambda passage: -heard[passage.speaker or ""])
        return self.of(candidate) or (self._turns[same[0].source.article_id] if same else None)


def _of_the_main_event(shortlist: Sequence[Candidate], is_broad: bool) -> set[int]:
    """The ids of the articles on the lead's event, if the topic is mostly that."""
    lead = shortlist[0].reading.article
    readings = {candidate.article_id: candidate.reading for candidate in shortlist}.values()
    near = [reading for reading in readings if abs(reading.article.date - lead.date) <= ONE_EVENT]
    same = [reading for reading in readings if lead.story and reading.article.story == lead.story]
    # Stories are grouped with some error, so a few articles of one day are taken to be on one event.
    if len({reading.article.story for reading in near if reading.central}) <= 2:
        same += near
    ids = {lead.id, *(reading.article.id for reading in same if not came_before(reading, shortlist[0]))}
    weights = {reading.article.id: reading.relevance**4 for reading in readings if reading.central}
    is_most = sum(weights.get(article, 0) for article in ids) >= (0.85 if is_broad else 0.5) * sum(weights.values())
    return ids if is_most and (shortlist[0].is_at_the_top or ids.issuperset(weights)) else set()


def _are_of_one_turn(one: Passage, other: Passage) -> bool:
    return one.story == other.story and abs(one.source.date - other.source.date) <= ONE_TURN
