"""The fact check: does the source say what this sentence says?"""

from catchup.analysis.factcheck.checker import FactChecker
from catchup.analysis.factcheck.linking import states_no_fact
from catchup.analysis.factcheck.numbers import quantities
from catchup.analysis.factcheck.passages import closest_sources
from catchup.analysis.factcheck.records import Claim, Evidence, Source, Verdict

__all__ = [
    "Claim",
    "Evidence",
    "FactChecker",
    "Source",
    "Verdict",
    "closest_sources",
    "quantities",
    "states_no_fact",
]
