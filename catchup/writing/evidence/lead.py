"""What a post opens with, and what that has overtaken."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta

from catchup.writing.evidence import cues
from catchup.writing.evidence.candidates import NEAR_THE_TOP, Candidate
from catchup.writing.evidence.sorting import SAME_DAYS
from catchup.writing.evidence.sources import Reading

STILL_CURRENT = timedelta(days=2)
FORECAST_HOLDS = timedelta(hours=12)


def could_open(candidate: Candidate) -> bool:
    return is_news(candidate) or _is_outcome(candidate)


def lead_and_rest(found: Sequence[Candidate], *, is_broad: bool) -> tuple[Candidate, list[Candidate]]:
    """The latest outcome or else the best opening, and the other candidates that still hold."""
    outcome = _latest_outcome(found, is_broad)
    dates = [c.passage.source.date for c in found if c.reading.central or c is outcome]
    newest = max(dates or [c.passage.source.date for c in found])
    current = [c for c in found if c is outcome or not _is_overtaken(c, outcome, newest)]
    lead = outcome or _best_opening(current or found, is_broad)
    return lead, [candidate for candidate in current if candidate is not lead]


def is_news(candidate: Candidate) -> bool:
    """Whether it plainly tells of something that happened, and so can open a section."""
    if not candidate.has_happened or candidate.leans or candidate.colour >= 0.6 or cues.HISTORY.search(candidate.gist):
        return False
    if candidate.is_on_the_record or (candidate.outcome and candidate.is_at_the_top):
        return True
    if candidate.opening.startswith("“”") or candidate.passage.strangers:
        return False
    if cues.OVERVIEW.search(candidate.passage.source.title) and not cues.WEEKDAY.search(candidate.opening):
        return False
    if candidate.is_at_the_top:
        is_the_lede = candidate.centrality >= 0.5 or not (candidate.place or candidate.reading.is_commentary)
        return candidate.coverage > 0.2 or (candidate.reading.headline > 0.2 and is_the_lede)
    return candidate.coverage >= 0.5 and candidate.centrality >= 0.5


def as_an_opening(candidate: Candidate) -> float:
    """How well it tells a reader who knows nothing yet what happened."""
    return (
        candidate.worth
        + 0.8 * candidate.coverage
        + 0.8 * candidate.headlined
        + 1 / (1 + candidate.place)
        + 0.6 * is_news(candidate)
        + candidate.is_on_the_record * math.sqrt(candidate.standing)
        - candidate.colour
        - 0.8 * candidate.leans
        - 0.3 * len(candidate.passage.strangers)
        - 0.5 * candidate.opening.startswith("“”")
        - 0.6 * (candidate.place > 0 and _looks_back(candidate))
    )


def _latest_outcome(found: Sequence[Candidate], is_broad: bool) -> Candidate | None:
    """How things ended, wherever that is told: a verdict may stand in an article that is about something else."""
    dates = [candidate.passage.source.date for candidate in found]
    first, span = min(dates), max(max(dates) - min(dates), 2 * STILL_CURRENT)

    def finality(candidate: Candidate) -> float:
        lateness = (candidate.passage.source.date - first) / span
        return candidate.worth + 2.5 * lateness + 1.5 * candidate.is_the_last_word - 0.5 * candidate.leans

    best = max(filter(_is_outcome, found), key=finality, default=None)
    if best is None or not best.place or cues.REVERSAL.match(best.outcome):
        return best
    # Within one event, the news is what an article opens with; a ruling that is mentioned along the way is detail.
    began = min((c.passage.source.date for c in found if c.reading.central), default=first)
    since = began if is_broad else _closest(found).article.date
    return best if best.passage.source.date - since > STILL_CURRENT else None


def _closest(found: Sequence[Candidate]) -> Reading:
    return max((candidate.reading for candidate in found), key=lambda reading: reading.relevance)


def _best_opening(found: Sequence[Candidate], is_broad: bool) -> Candidate:
    closest, openings = _closest(found), [c for c in found if c.reading.central and (c.place < 4 or is_news(c))]
    if not any(candidate.reading is closest for candidate in openings):
        openings += [candidate for candidate in found if candidate.reading is closest]
    if not is_broad:  # the request names one event
        openings = [candidate for candidate in openings if _is_as_asked(candidate.reading, closest)] or openings
    newest = max(candidate.passage.source.date for candidate in openings)

    def newsiness(candidate: Candidate) -> float:
        weeks_old = min((newest - candidate.passage.source.date) / timedelta(weeks=1), 1)
        fit = candidate.meaning + candidate.reading.relevance
        return as_an_opening(candidate) + (0.5 * fit - 2 * weeks_old if is_broad else fit - weeks_old)

    return max(openings, key=newsiness)


def _is_as_asked(reading: Reading, closest: Reading) -> bool:
    """Of the same days, or later and nearly as close: the closest may be only a preview."""
    later = reading.article.date - closest.article.date
    return abs(later) <= SAME_DAYS or (later > SAME_DAYS and reading.relevance >= 0.85 * closest.relevance)


def _is_outcome(candidate: Candidate) -> bool:
    if not candidate.outcome or _looks_back(candidate):
        return False
    if candidate.reading.central and candidate.is_at_the_top:
        return candidate.coverage >= 0.3
    needed = 0.25 if candidate.place < NEAR_THE_TOP and candidate.centrality >= 0.3 else 0.6
    return candidate.is_the_last_word and candidate.coverage >= needed and candidate.centrality >= 0.2


def _looks_back(candidate: Candidate) -> bool:
    return bool(cues.HISTORY.search(candidate.gist) or cues.LOOKS_BACK.search(candidate.gist))


def _is_overtaken(candidate: Candidate, outcome: Candidate | None, newest: datetime) -> bool:
    """An article from before the latest turn can still say what had happened, but not how things stand or will go."""
    date = candidate.passage.source.date
    is_fleeting = candidate.passage.role == "next" or cues.FOR_THE_MOMENT.search(candidate.gist)
    if is_fleeting and newest - date > FORECAST_HOLDS:
        return True
    told = cues.narration(candidate.passage.text)
    is_dated = cues.PAST.search(candidate.gist) or cues.SPEECH.search(candidate.gist)
    is_open = cues.AHEAD.search(told) or cues.ONGOING.search(told) or not is_dated
    if outcome and _predates(candidate, outcome):
        return bool(is_open or cues.RUMOUR.search(told))
    return bool(is_open) and newest - date > STILL_CURRENT


def _predates(candidate: Candidate, outcome: Candidate) -> bool:
    """A running report keeps its older entries, so only what stands beside its news is known to be as new."""
    if candidate.reading is outcome.reading and not outcome.is_at_the_top:
        return not 0 < candidate.place - outcome.place < 4
    is_an_old_entry = not candidate.is_at_the_top and cues.OVERVIEW.search(candidate.passage.source.title)
    return bool(is_an_old_entry) or came_before(candidate.reading, outcome)


def came_before(reading: Reading, lead: Candidate) -> bool:
    """Whether the article was written before the outcome that the lead tells, and knows nothing of it."""
    if not lead.outcome or reading is lead.reading:
        return False
    opening = reading.text[:1000]
    if lead.is_the_last_word:
        ending = cues.DEATH if cues.DEATH.match(lead.outcome) else cues.LAST_WORD
        return reading.article.date <= lead.passage.source.date and not ending.search(opening)
    knows = any(cues.OUTCOME.search(cues.main_clause(sentence.text)) for sentence in reading.sentences[:3])
    return reading.article.date < lead.passage.source.date - FORECAST_HOLDS and not knows
