"""Whether two reports of one fact give different figures."""

from catchup.analysis.factcheck import Quantity, quantities
from catchup.text.terms import terms
from catchup.writing.evidence import cues
from catchup.writing.evidence.lead import STILL_CURRENT
from catchup.writing.material import Passage

ROUNDING = 0.08
WIDEST_GAP = 5  # times; figures further apart than that count different things
NEIGHBOURHOOD = 32  # characters on each side of a figure that say what it measures


def in_dispute(ours: Passage, theirs: Passage) -> bool:
    """A figure that is a few days older, or that looks back, has been overtaken rather than disputed."""
    same_time = abs(ours.source.date - theirs.source.date) <= STILL_CURRENT
    same_tense = bool(cues.HISTORY.search(ours.text)) == bool(cues.HISTORY.search(theirs.text))
    rivals = same_time and same_tense and ours.source.outlet != theirs.source.outlet
    return rivals and disputed_figure(ours.text, theirs.text)


def disputed_figure(ours: str, theirs: str) -> bool:
    """True when each has a figure that the other lacks, in the same unit and between the same words."""
    our_figures, their_figures = quantities(ours), quantities(theirs)
    return any(
        one.unit == other.unit
        and max(one.value, other.value) <= WIDEST_GAP * min(one.value, other.value)
        and len(_around(one, ours) & _around(other, theirs)) >= 2
        for one in _unmatched(our_figures, their_figures)
        for other in _unmatched(their_figures, our_figures)
    )


def _unmatched(figures: list[Quantity], others: list[Quantity]) -> list[Quantity]:
    return [
        figure
        for figure in figures
        if not figure.idiom
        and figure.unit not in ("date", "month", "weekday")
        and not 1900 <= figure.value <= 2100
        and all(abs(figure.value - other.value) > ROUNDING * max(figure.value, other.value) for other in others)
    ]


def _around(figure: Quantity, text: str) -> set[str]:
    before, _, after = text.partition(figure.text)
    return set(terms(before[-NEIGHBOURHOOD:])[-2:] + terms(after[:NEIGHBOURHOOD])[:2])
