"""Decides whether sources support a claim."""

from collections.abc import Callable, Sequence

from catchup.analysis.factcheck.numbers import quantities
from catchup.analysis.factcheck.records import Claim, Evidence, Verdict
from catchup.text.sentences import split_sentences
from catchup.text.terms import terms


class FactChecker:
    def __init__(self, entailment: Callable[[], object], judge: object = None) -> None:
        self._entailment = entailment
        self._judge = judge

    def check(self, claims: Sequence[Claim]) -> list[Verdict]:
        return [_by_words(claim) for claim in claims]


def _by_words(claim: Claim) -> Verdict:
    wanted = set(terms(claim.text))
    passages = [Evidence(n, s.text) for n, source in enumerate(claim.sources) for s in split_sentences(source.text)]
    closest = tuple(sorted(passages, key=lambda e: -len(wanted.intersection(terms(e.quote))))[:2])
    known = " ".join([*(e.quote for e in closest), *(source.context for source in claim.sources)])
    if {q.value for q in quantities(claim.text)} - {q.value for q in quantities(known)}:
        return Verdict(False, "A number is not in the source.", closest)
    if not wanted or len(wanted.intersection(terms(known))) < 0.7 * len(wanted):
        return Verdict(False, "The source does not say this.", closest)
    return Verdict(True, "The source says this.", closest)
