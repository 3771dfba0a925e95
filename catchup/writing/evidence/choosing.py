"""Choosing a post's passages: the latest outcome, nothing overtaken by it, and nothing twice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np
from numpy.typing import NDArray

from catchup.models.embedding import Embedder, Vectors
from catchup.text.terms import length_in_words
from catchup.writing.evidence import cues
from catchup.writing.evidence.candidates import Candidate
from catchup.writing.evidence.disputes import disputed_figure
from catchup.writing.evidence.likeness import embedded, likeness
from catchup.writing.evidence.sources import ONE_EPISODE
from catchup.writing.material import Findings, Passage

SHORTLIST = 110
SAME_FACT = 0.4
SPARE = 12
STILL_CURRENT = timedelta(days=2)
FORECAST_HOLDS = timedelta(hours=12)


def choose(
    found: Sequence[Candidate], topic: str, words: int, words_an_article: int, embedder: Embedder | None
) -> Findings:
    """`found` is best first, and not empty."""
    outcome = _latest_outcome(found)
    lead = outcome or _best_opening(found)
    newest = max(c.passage.source.date for c in found if c.reading.central or c is lead)
    current = [c for c in found if c is not lead and _belongs(c, lead) and not _is_overtaken(c, outcome, newest)]
    shortlist = [lead, *current[:SHORTLIST]]
    meanings = _meanings(shortlist, topic, embedder)
    alike = likeness([candidate.passage.text for candidate in shortlist], meanings[0] if meanings else None)
    alike += 0.14 * _same_news(shortlist)
    worth = [candidate.worth + (meanings[1][row] if meanings else 0) for row, candidate in enumerate(shortlist)]

    rows = _varied(shortlist, worth, alike, words, words_an_article)
    passages = {row: shortlist[row].passage for row in rows}
    passages[0] = replace(lead.passage, role="lead")
    passages |= _one_dispute(shortlist, alike, rows)
    spare = _varied(shortlist, worth, alike, words + 30 * SPARE, 2 * words_an_article)
    unused = [row for row in spare if alike[row, list(passages)].max() < SAME_FACT]
    return Findings(tuple(passages.values()), tuple(shortlist[row].passage for row in unused[:SPARE]))


def _latest_outcome(found: Sequence[Candidate]) -> Candidate | None:
    """How things ended, wherever that is told: a verdict may stand in an article that is about something else."""
    outcomes = list(filter(_is_outcome, found))
    dates = [candidate.passage.source.date for candidate in found]
    span = max(max(dates) - min(dates), 2 * STILL_CURRENT)

    def finality(candidate: Candidate) -> float:
        lateness = (candidate.passage.source.date - min(dates)) / span
        return candidate.worth + 2.5 * lateness + 0.8 * _is_last_word(candidate)

    best = max(outcomes, key=finality, default=None)
    # Within one event, the news is what an article opens with; a ruling that is mentioned along the way is detail.
    central = [candidate.passage.source.date for candidate in found if candidate.reading.central or candidate is best]
    return None if best and best.place and max(central) - min(central) <= STILL_CURRENT else best


def _best_opening(found: Sequence[Candidate]) -> Candidate:
    timely = [c for c in found if not (cues.HISTORY.search(c.opening) or cues.LOOKS_BACK.search(c.opening))] or found
    openings = [c for c in found if c.reading.central and (c.place == 0 or (c.place < 4 and c in timely))] or timely
    newest = max(candidate.passage.source.date for candidate in openings)

    def newsiness(candidate: Candidate) -> float:
        weeks_old = min((newest - candidate.passage.source.date) / timedelta(weeks=1), 1)
        return candidate.worth + 0.8 * candidate.coverage + 1 / (1 + candidate.place) - 0.8 * weeks_old

    return max(openings, key=newsiness)


def _is_outcome(candidate: Candidate) -> bool:
    told = candidate.opening
    outcome = cues.OUTCOME.search(told)
    if outcome is None or cues.HISTORY.search(told) or cues.LOOKS_BACK.search(told):
        return False
    if cues.SUPPOSED.search(cues.without_asides(told[: outcome.start()])):
        return False
    if candidate.reading.central and candidate.place < 3:
        return candidate.coverage >= 0.3
    return _is_last_word(candidate) and candidate.coverage >= 0.6 and candidate.centrality >= 0.2


def _is_last_word(candidate: Candidate) -> bool:
    outcome = cues.OUTCOME.search(candidate.opening)
    return bool(outcome and cues.LAST_WORD.match(outcome[0]))


def _belongs(candidate: Candidate, lead: Candidate) -> bool:
    """A passing mention has to be of the same time and the same matter."""
    near = abs(candidate.passage.source.date - lead.passage.source.date) <= ONE_EPISODE
    return candidate.reading.central or (near and candidate.centrality >= 0.3)


def _is_overtaken(candidate: Candidate, outcome: Candidate | None, newest: datetime) -> bool:
    """An article from before the latest turn can still say what had happened, but not how things stand or will go."""
    date = candidate.passage.source.date
    behind = newest - date > STILL_CURRENT
    if outcome and date < outcome.passage.source.date and not behind:
        behind = not cues.OUTCOME.search(candidate.reading.text[:1000])
    told = cues.narration(candidate.passage.text)
    if newest - date > FORECAST_HOLDS and candidate.passage.role == "next":
        return True
    return behind and bool(cues.AHEAD.search(told) or cues.ONGOING.search(told) or not cues.PAST.search(told))


def _same_news(shortlist: Sequence[Candidate]) -> NDArray[np.bool_]:
    """Pairs that each give one day's main news. Outlets word that most variously, so less likeness proves a repeat."""
    main = np.array([c.place == 0 or bool(cues.OUTCOME.search(c.opening)) for c in shortlist])
    hours = np.array([candidate.passage.source.date.timestamp() / 3600 for candidate in shortlist])
    same: NDArray[np.bool_] = np.outer(main, main) & (abs(hours[:, None] - hours) < 20)
    return same


def _meanings(shortlist: Sequence[Candidate], topic: str, embedder: Embedder | None) -> tuple[Vectors, Vectors] | None:
    """The passages' vectors, and a bonus for saying what the topic and their own headlines say."""
    passages = [candidate.passage for candidate in shortlist]
    headlines = list(dict.fromkeys(passage.source.title for passage in passages))
    languages = {passage.language for passage in passages}
    vectors = embedded([topic, *headlines, *(passage.text for passage in passages)], languages, embedder)
    if vectors is None:
        return None
    own = vectors[1 + len(headlines) :]
    theirs = vectors[[1 + headlines.index(passage.source.title) for passage in passages]]
    return own, 0.5 * own @ vectors[0] + 0.6 * (own * theirs).sum(axis=1)


def _varied(
    shortlist: Sequence[Candidate], worth: Sequence[float], alike: Vectors, words: int, words_an_article: int
) -> list[int]:
    """Starts from the lead, and keeps adding the passage that brings the most that is new."""
    lengths = [length_in_words(candidate.passage.text) for candidate in shortlist]
    articles = [candidate.passage.source.article_id for candidate in shortlist]
    speakers = [candidate.passage.speaker or "" for candidate in shortlist]
    chosen, taken = [0], Counter({articles[0]: lengths[0]})
    while taken.total() < words:
        overlap = alike[:, chosen].max(axis=1)
        heard = Counter(filter(None, (speakers[row] for row in chosen)))
        gains = {
            row: worth[row] - overlap[row] - 0.3 * taken[articles[row]] / words_an_article - 0.2 * heard[speakers[row]]
            for row in range(len(shortlist))
            if overlap[row] < SAME_FACT and taken[articles[row]] + lengths[row] <= words_an_article
        }
        if not gains:
            break
        chosen.append(best := max(gains, key=gains.__getitem__))
        taken[articles[best]] += lengths[best]
    return chosen


def _one_dispute(shortlist: Sequence[Candidate], alike: Vectors, rows: list[int]) -> dict[int, Passage]:
    """A chosen passage and one from another outlet that gives a different figure for the same thing."""
    for row in rows:
        ours = shortlist[row].passage
        for other in map(int, (alike[row] >= SAME_FACT).nonzero()[0]):
            theirs = shortlist[other].passage
            same_time = abs(ours.source.date - theirs.source.date) <= STILL_CURRENT
            if same_time and ours.source.outlet != theirs.source.outlet and disputed_figure(ours.text, theirs.text):
                role = "lead" if row == 0 else ours.role
                return {n: replace(shortlist[n].passage, role=role, dispute=ours.key) for n in (row, other)}
    return {}
