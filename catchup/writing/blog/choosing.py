"""Choosing a post's passages: the latest outcome, nothing overtaken by it, and nothing twice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from catchup.models.embedding import Embedder, Vectors
from catchup.text.terms import length_in_words
from catchup.writing.blog import cues
from catchup.writing.blog.candidates import Candidate
from catchup.writing.blog.disputes import disputed_figure
from catchup.writing.blog.likeness import likeness
from catchup.writing.material import Findings, Passage

SHORTLIST = 110
SAME_FACT = 0.4
SPARE = 12
STILL_CURRENT = timedelta(days=2)


def choose(found: Sequence[Candidate], words: int, words_an_article: int, embedder: Embedder | None) -> Findings:
    """`found` is best first, and not empty."""
    lead = _lead(found)
    current = [c for c in found if c is not lead and not _is_overtaken(c, lead)]
    shortlist = [lead, *current[:SHORTLIST]]
    english = all(candidate.passage.language == "en" for candidate in shortlist)
    alike = likeness([candidate.passage.text for candidate in shortlist], embedder if english else None)

    rows = _varied(shortlist, alike, words, words_an_article)
    passages = {row: shortlist[row].passage for row in rows}
    passages[0] = replace(lead.passage, role="lead")
    passages |= _one_dispute(shortlist, alike, rows)
    spare = _varied(shortlist, alike, words + 30 * SPARE, 2 * words_an_article)
    unused = [row for row in spare if alike[row, list(passages)].max() < SAME_FACT]
    return Findings(tuple(passages.values()), tuple(shortlist[row].passage for row in unused[:SPARE]))


def _lead(found: Sequence[Candidate]) -> Candidate:
    """The latest outcome, wherever it stands; else the best opening of a recent article."""
    dates = sorted({candidate.passage.source.date for candidate in found})
    one_episode = dates[-1] - dates[0] <= STILL_CURRENT

    def newsiness(candidate: Candidate) -> float:
        lateness = dates.index(candidate.passage.source.date) / max(1, len(dates) - 1)
        opens = candidate.reading.central / (1 + candidate.place)
        return (
            candidate.worth
            + 0.6 * candidate.coverage
            + 0.5 * opens
            + (0.2 if one_episode else 0.9) * lateness
            + 0.7 * _is_outcome(candidate)
            - 0.6 * bool(cues.HISTORY.search(candidate.opening))
            - 0.4 * (candidate.passage.role == "voice")
        )

    able = [c for c in found if (c.reading.central and c.place < 4) or _is_outcome(c)]
    return max(able or found, key=newsiness)


def _is_outcome(candidate: Candidate) -> bool:
    outcome = cues.OUTCOME.search(candidate.opening)
    if outcome is None or candidate.coverage < 0.5 or candidate.centrality < 0.3:
        return False
    return not cues.SUPPOSED.search(candidate.opening, 0, outcome.end()) and not cues.HISTORY.search(candidate.opening)


def _is_overtaken(candidate: Candidate, lead: Candidate) -> bool:
    """An article from before the outcome can still say what had happened, but not how things stand or will go."""
    age = lead.passage.source.date - candidate.passage.source.date
    outcome = cues.OUTCOME.search(lead.opening) if _is_outcome(lead) else None
    if outcome and age <= STILL_CURRENT:
        behind = age > timedelta(0) and outcome[0].lower() not in candidate.reading.text[:2000].lower()
    else:
        behind = age > STILL_CURRENT
    told = cues.narration(candidate.passage.text)
    return behind and bool(cues.AHEAD.search(told) or cues.ONGOING.search(told) or not cues.PAST.search(told))


def _varied(shortlist: Sequence[Candidate], alike: Vectors, words: int, words_an_article: int) -> list[int]:
    """Starts from the lead, and keeps adding the passage that brings the most that is new."""
    lengths = [length_in_words(candidate.passage.text) for candidate in shortlist]
    articles = [candidate.passage.source.article_id for candidate in shortlist]
    worth = [candidate.worth for candidate in shortlist]
    chosen, taken = [0], Counter({articles[0]: lengths[0]})
    while taken.total() < words:
        overlap = alike[:, chosen].max(axis=1)
        gains = {
            row: worth[row] - 1.5 * overlap[row] - 0.3 * taken[articles[row]] / words_an_article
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
