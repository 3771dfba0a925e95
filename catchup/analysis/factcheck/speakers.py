"""Words and deeds pinned on the wrong person. Each check gives the reason, or None."""

import re
from collections.abc import Iterator
from itertools import islice

from catchup.analysis.factcheck.details import mentions, names, quotations, same, spelling
from catchup.analysis.factcheck.passages import Case, Passage
from catchup.analysis.factcheck.vocabulary import PRONOUNS, REPORTING
from catchup.analysis.factcheck.wording import Token, Wording, read

Name = list[Token]

_SAYS = r"(?:said|says|told|wrote|added|testified|argued|warned|stated|explained|claimed|insisted|noted)\b"
_ASIDE = r"(?:, [^,\"“]{1,60},)?"  # as in "Ann Lee, the founder, said"
_BEFORE_A_SPEAKER = re.compile(rf"(?:[,\"”'’] ?{_SAYS}|[Aa]ccording to) $")
_AFTER_A_SPEAKER = re.compile(rf"{_ASIDE} (?:has |had |also |later )?{_SAYS}|[^「」、]{{0,4}}は、?「")
_CREDIT = re.compile(rf"\b(?:{_SAYS}|say\b|allege[sd]?\b|[Aa]ccording to)")
_CREDITED = re.compile(rf"(?P<party>[^,]{{2,40}}?) (?:also )?{_CREDIT.pattern}")
_AFTER_A_SUBJECT = re.compile(rf"{_ASIDE} (?:has|had|was|is|will|said|says|told|[a-z]+ed)\b")


def wrong_speaker(case: Case) -> str | None:
    ours, passage = _speakers(case.claim), case.closest[0]
    if len(ours) != 1:
        return None
    [speaker] = ours
    said = case.claim.terms - REPORTING - {token.term for token in speaker}
    if mentions(passage.wording, speaker) or len(said & passage.wording.terms) < 0.6 * len(said):
        return None
    is_quoted = bool(quotations(case.claim.text))
    if is_quoted and not re.search(f'["“”「」]|{_SAYS}', passage.wording.text):
        return f"The source does not have “{spelling(speaker, case.claim)}” saying this."
    # A quotation with "she said", or with nothing, goes on from the last speaker.
    for earlier in islice(_backwards(passage), 3 if is_quoted else 1):
        theirs = _speakers(earlier.wording)
        if mentions(earlier.wording, speaker) or any(_is_in(name, case.claim) for name in theirs):
            return None
        if theirs:
            other = spelling(theirs[0], earlier.wording)
            return f"The source has this from “{other}”, not “{spelling(speaker, case.claim)}”."
    return None


def wrong_party(case: Case) -> str | None:
    """A statement credited to "the prosecution" or the like, which the source credits in another clause only."""
    match = _CREDITED.match(case.claim.text)
    if match is None:
        return None
    party = read(match["party"]).terms
    said = case.claim.terms - party
    clauses = [read(clause) for clause in re.split(r";|,? (?:but|while|whereas) ", case.closest[0].wording.text)]
    best = max(clauses, key=lambda clause: len(said & clause.terms))
    has_its_own = _CREDIT.search(best.text) and not party & best.terms and not best.all_terms & PRONOUNS
    if has_its_own and any(party & clause.terms for clause in clauses):
        return f"The source does not have this from “{match['party']}”."
    return None


def wrong_subject(case: Case) -> str | None:
    """What is said of a name fits a sentence about somebody else far better than any about that name."""
    for subject in _subjects(case.claim):
        deed = {token.term for token in islice((t for t in case.claim.content if t.start > subject[-1].start), 6)}
        fits = {passage: len(deed & passage.wording.terms) for passage in case.material.passages}
        own = max((fit for passage, fit in fits.items() if fit and _is_about(passage, subject)), default=0)
        for source in (passage.wording for passage, fit in fits.items() if fit >= own + 3):
            for other in _subjects(source):
                if not _is_in(other, case.claim):
                    return f"The source says this of “{spelling(other, source)}” instead."
    return None


def _speakers(wording: Wording) -> list[Name]:
    text = wording.text
    return [
        name
        for name in names(wording)
        if _BEFORE_A_SPEAKER.search(text, 0, name[0].start) or _AFTER_A_SPEAKER.match(text, name[-1].end)
    ]


def _subjects(wording: Wording) -> list[Name]:
    return [name for name in names(wording) if _AFTER_A_SUBJECT.match(wording.text, name[-1].end)]


def _is_about(passage: Passage, name: Name) -> bool:
    reach = 3 if passage.wording.all_terms & PRONOUNS else 1
    return any(mentions(earlier.wording, name) for earlier in islice(_backwards(passage), reach))


def _is_in(name: Name, wording: Wording) -> bool:
    return any(same(name, other) for other in names(wording))


def _backwards(passage: Passage | None) -> Iterator[Passage]:
    while passage:
        yield passage
        passage = passage.previous
