"""What the wording of a news sentence gives away, in English and Japanese."""

from catchup.writing.evidence.cues.events import (
    AHEAD,
    CALENDAR,
    FOR_THE_MOMENT,
    HISTORY,
    LAST_WORD,
    LOOKS_BACK,
    ONGOING,
    OUTCOME,
    PAST,
    STATE,
    SUPPOSED,
    WEEKDAY,
)
from catchup.writing.evidence.cues.leaning import GOES_ON, NAME_INSIDE, STANDS_IN, WORKS_UP, dangles
from catchup.writing.evidence.cues.parts import has_whole_quotations, main_clause, narration
from catchup.writing.evidence.cues.voices import (
    ASIDE,
    COLOUR,
    ON_THE_RECORD,
    OVERVIEW,
    REPORTED_SPEECH,
    SPEECH,
    is_furniture,
)

__all__ = [
    "AHEAD",
    "ASIDE",
    "CALENDAR",
    "COLOUR",
    "FOR_THE_MOMENT",
    "GOES_ON",
    "HISTORY",
    "LAST_WORD",
    "LOOKS_BACK",
    "NAME_INSIDE",
    "ONGOING",
    "ON_THE_RECORD",
    "OUTCOME",
    "OVERVIEW",
    "PAST",
    "REPORTED_SPEECH",
    "SPEECH",
    "STANDS_IN",
    "STATE",
    "SUPPOSED",
    "WEEKDAY",
    "WORKS_UP",
    "dangles",
    "has_whole_quotations",
    "is_furniture",
    "main_clause",
    "narration",
]
