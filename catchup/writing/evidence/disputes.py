"""Whether two reports of one fact give different figures."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from catchup.analysis.factcheck.numbers import CALENDAR, Quantity, agrees, is_year, quantities
from catchup.text.terms import terms
from catchup.writing.evidence import cues
from catchup.writing.evidence.candidates import Candidate
from catchup.writing.evidence.lead import STILL_CURRENT
from catchup.writing.evidence.likeness import SAME_FACT

WIDEST_GAP = 2  # times; figures further apart than that count different things
NEIGHBOURS = 3  # the terms on each side of a figure that say what it measures
SAME_EVENT = 0.2  # the likeness from which two tolls are of one event
_OF_SOMETHING_ELSE = re.compile(r"(?:\b[Oo]ne of |[A-Z]-|\d[:/])$")  # as in "one of four", "G-7" or "9/11"


@dataclass(frozen=True)
class _Figure:
    quantity: Quantity
    before: list[str]
    after: list[str]
    toll: str | None  # what befell the people whom it counts


def in_dispute(ours: Candidate, theirs: Candidate, likeness: float) -> bool:
    """A figure that is a few days older, or that looks back, has been overtaken rather than disputed."""
    one, other = ours.passage, theirs.passage
    if one.source.outlet == other.source.outlet or abs(one.source.date - other.source.date) > STILL_CURRENT:
        return False
    # Where an article has both figures, they are a total and its part, or a figure and its correction.
    return any(
        bool(cues.HISTORY.search(one.text)) == bool(cues.HISTORY.search(other.text))
        and not _also_gives(theirs.reading.text, their_figure, our_figure)
        and not _also_gives(ours.reading.text, our_figure, their_figure)
        for our_figure, their_figure in rival_figures(one.text, other.text, likeness)
    )


def rival_figures(ours: str, theirs: str, likeness: float) -> Iterator[tuple[Quantity, Quantity]]:
    """Pairs of figures that measure the same thing, and differ by more than rounding."""
    for one in _figures(ours):
        for other in _figures(theirs):
            if _differ(one.quantity, other.quantity) and _measure_the_same(one, other, likeness):
                yield one.quantity, other.quantity


def _differ(one: Quantity, other: Quantity) -> bool:
    low, high = sorted((one.value, other.value))
    return one.unit == other.unit and high <= WIDEST_GAP * low and high - low >= max(_step(one), _step(other))


def _step(figure: Quantity) -> float:
    """How finely it is given. "4,000" may stand for 4,200, but "50" is a count and "about 50" is not."""
    step = next((10.0**place for place in range(12, -4, -1) if round(figure.value, -place) == figure.value), 0)
    return 0.999 * (step if figure.value >= 100 or figure.bound == "about" else min(step, 1))


def _measure_the_same(one: _Figure, other: _Figure, likeness: float) -> bool:
    if one.toll or other.toll:
        return one.toll == other.toll and likeness >= SAME_EVENT
    counts_the_same = one.quantity.unit or not set(one.after[:1]).isdisjoint(other.after[:2])
    shared = {*one.before, *one.after} & {*other.before, *other.after}
    return bool(counts_the_same) and len(shared) >= (2 if likeness >= SAME_FACT else 3)


def _also_gives(text: str, own: Quantity, rival: Quantity) -> bool:
    return any(known.value != own.value and agrees(known, rival) for known in quantities(text))


@lru_cache(maxsize=256)  # a shortlist is compared with each passage that is chosen from it
def _figures(passage: str) -> list[_Figure]:
    text, figures = unicodedata.normalize("NFKC", passage), []
    for quantity in quantities(text):
        before, after = text[: quantity.start], text[quantity.end :]
        is_a_part = not quantity.unit and (_OF_SOMETHING_ELSE.search(before) or after.startswith(" of "))
        if not (quantity.unit in CALENDAR or is_year(quantity) or is_a_part):
            toll = None if quantity.unit else cues.toll(before, after)
            figures.append(_Figure(quantity, terms(before)[-NEIGHBOURS:], terms(after)[:NEIGHBOURS], toll))
    return figures
