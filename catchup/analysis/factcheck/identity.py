"""Who a name stands for, and what the sources say that it is. Each check gives the reason, or None."""

import re
from collections.abc import Iterator
from itertools import pairwise

from catchup.analysis.factcheck.details import mentions, names, spelling
from catchup.analysis.factcheck.passages import Case, Passage
from catchup.analysis.factcheck.wording import Token, Wording

_BEFORE_A_NOUN = re.compile(r" (?!(?:and|or|has|had|was|is|will|said|says|told|[a-z]+ed)\b)[a-z]")
_ROLE = re.compile(r", the (?:[\w'’-]+ ){0,2}?[a-z]+(?=[,.]| of )")
_POSSESSIVE = re.compile(r"['’]s? (?=[A-Z][a-z]+ [A-Z])")


def namesake(case: Case) -> str | None:
    """A double surname is not the person who has one half of it."""
    ours, theirs = _surnames(case.claim), _surnames(case.closest[0].wording)
    for one in sorted(ours - theirs):
        for other in sorted(theirs - ours):
            if one in other.split("-") or other in one.split("-"):
                return f"The source has “{other}” where this has “{one}”."
    return None


def _surnames(wording: Wording) -> set[str]:
    """The last word of each name, but for pairs that describe something, as in "the Oslo-Bergen line"."""
    last = [(spelling(name, wording).split()[-1], name[-1].end) for name in names(wording)]
    return {word for word, end in last if "-" not in word or not _BEFORE_A_NOUN.match(wording.text, end)}


def borrowed_description(case: Case) -> str | None:
    """A role or an affiliation that the sources have, but never when speaking of this name."""
    wordings = case.material.wordings
    for name, description in _descriptions(case.claim):
        about = [wording for wording in wordings if mentions(wording, name[-1:])]
        if description.kind == "word":  # "Ann Lee scored. The captain said…"
            about += [later for earlier, later in pairwise(wordings) if earlier in about]
        if description.term in case.material.spoken and not any(mentions(w, [description]) for w in about):
            return f"The source does not connect “{spelling(name, case.claim)}” with “{description.text}”."
    return None


def _descriptions(claim: Wording) -> Iterator[tuple[list[Token], Token]]:
    """Each name with the word that places it, as in "Ann Lee, the club's captain" and "Norvale's Ann Lee"."""
    found = list(names(claim))
    for name in found:
        if role := _ROLE.match(claim.text, name[-1].end):
            yield from ((name, token) for token in claim.content if token.end == role.end())
        if owning := _POSSESSIVE.match(claim.text, name[-1].end):
            yield from ((member, name[-1]) for member in found if member[0].start == owning.end())


def as_named_in(case: Case, passages: list[Passage]) -> str:
    """The claim with "Ann Lee" cut to "Lee" where these passages say just that, and the sources know no other Lee."""
    text = case.claim.text
    used = {spelling(name, passage.wording) for passage in passages for name in names(passage.wording)}
    for name in names(case.claim):
        full = spelling(name, case.claim)
        surname = full.split()[-1]
        if surname in used and full not in used:
            known = {spelling(other, wording) for wording in case.material.wordings for other in names(wording)}
            longer = [other for other in known if f" {surname} " in f"{other} "]
            if longer and all(f"{full} " in f"{other} " for other in longer):
                text = text.replace(full, surname)
    return text
