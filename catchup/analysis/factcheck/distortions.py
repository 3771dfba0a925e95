"""Claims made of the source's own words that say something else. Each function gives the reason, or None."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from catchup.analysis.factcheck.details import is_known, names, same, spelling
from catchup.analysis.factcheck.numbers import is_year
from catchup.analysis.factcheck.passages import Case
from catchup.analysis.factcheck.vocabulary import PRONOUNS
from catchup.analysis.factcheck.wording import Token, Wording

Slots = list[list[Token]]

_CAUSE = re.compile(
    r"\b(?:because|due to(?! be\b)|owing to|thanks to|as a result|in order to|so that|so as to"
    r"|in an? (?:effort|attempt|bid) to|in (?:response|retaliation|protest)|out of (?:fear|concern)"
    r"|(?:which|that) (?:led|caused|forced|prompted)|leading to|resulting in|causing|prompting|forcing|sparking"
    r"|triggering)\b",
    re.IGNORECASE,
)
_ANY_LINK = re.compile(
    rf"{_CAUSE.pattern}|\b(?:after|as|since|so|why|reason|follow\w+|caus\w+|led|blam\w+|cit(?:ed|ing)|this|that)\b",
    re.IGNORECASE,
)
_NOW = re.compile(r"\b(?:(?:is|are) (?:now|currently|still)|(?:now|currently|still) (?:has|have))\b")
_PAST = re.compile(r"\b(?:was|were|had|used to)\b")
_PRESENT = re.compile(r"\b(?:is|are|has|have|will|now|current|currently|still|today|since|remain\w*)\b", re.IGNORECASE)
_PREPOSITIONS = {"of", "in", "on", "at", "to", "from", "by", "for", "with", "against"}
_MUTUAL = {
    "and",
    "or",
    "with",
    "by",
    "from",
    "meet",
    "met",
    "marri",
    "versus",
    "vs",
    "v",
    "face",
    "play",
    "join",
    "s",
    "of",
    "in",
    "near",
}


def misplaced_detail(case: Case) -> str | None:
    """A name or a number that the source has, but with another one in this position."""
    claim = _slots(case.claim)
    sources = [(source, _slots(source)) for source in case.related]
    for index, slot in enumerate(claim):
        if slot[0].kind not in ("name", "amount"):
            continue
        own, rivals = 0, [(0, "")]
        for wording, source in sources:
            for place, other in enumerate(source):
                if same(slot, other) or (slot[0].kind == "name" and other[0].term in PRONOUNS):
                    own = max(own, _fit(claim, index, source, place))
                elif _is_rival(slot, other) and _stands_alike(claim, index, source, place):
                    rivals.append((_fit(claim, index, source, place), spelling(other, wording)))
        fit, rival = max(rivals)
        if fit >= 2 and fit > own:
            return f"The source has “{rival}” where this has “{spelling(slot, case.claim)}”."
    return None


def _slots(wording: Wording) -> Slots:
    """The tokens, with each name's words together."""
    slots: Slots = []
    for token in wording.tokens:
        if slots and token.kind == slots[-1][-1].kind == "name":
            slots[-1].append(token)
        else:
            slots.append([token])
    return slots


def _is_rival(slot: list[Token], other: list[Token]) -> bool:
    said, known = slot[0].quantity, other[0].quantity
    if said and known:
        return (said.unit, is_year(said)) == (known.unit, is_year(known))
    return slot[0].kind == other[0].kind


def _stands_alike(claim: Slots, index: int, source: Slots, place: int) -> bool:
    """Whether the two have the same neighbours, and the claim's own detail is not simply next along in a list."""
    slot = claim[index]
    if slot[0].kind == "name" and any(same(slot, other) for other in source[max(0, place - 5) : place + 6]):
        return False
    left, right = _sides(claim, index, source, place)
    if not left[0] and left[1] and left[1][0][0].term in _PREPOSITIONS:
        return False
    return all(not ours or not theirs or same(ours[0], theirs[0]) for ours, theirs in (left, right))


def _fit(claim: Slots, index: int, source: Slots, place: int) -> int:
    """How many meaningful words in a row, to either side, are the same."""
    fit = 0
    for sides in _sides(claim, index, source, place):
        ours, theirs = ([slot for slot in side if slot[0].has_meaning or slot[0].term == "said"] for side in sides)
        fit += sum(1 for _ in takewhile(bool, map(same, ours, theirs)))
    return fit


def _sides(claim: Slots, index: int, source: Slots, place: int) -> tuple[tuple[Slots, Slots], ...]:
    """What stands to the left in each, nearest first, and what to the right, as far as the clause goes."""
    sides = (claim[:index][::-1], source[:place][::-1]), (claim[index + 1 :], source[place + 1 :])
    return tuple((_to_a_pause(ours), _to_a_pause(theirs)) for ours, theirs in sides)


def _to_a_pause(slots: Slots) -> Slots:
    return list(takewhile(lambda slot: slot[0].kind != "pause", slots))


def stray_number(case: Case) -> str | None:
    """A number that the source gives only when speaking of something else."""
    words = {token.term for token in case.claim.content if token.kind != "amount"}
    related = {case.closest[0], *(p for p in case.material.passages if len(words & p.wording.terms) >= 2)}
    beside = {p for p in case.material.passages if p.previous in related} | {p.previous for p in related if p.previous}
    for said in case.claim.quantities:
        near = related | {passage for passage in beside if said.unit or words & passage.wording.terms}
        known = [*case.material.context.quantities, *(q for passage in near for q in passage.wording.quantities)]
        # "The two" usually counts people who have been named.
        if not (said.idiom or said.text.lower() == "two" or is_year(said) or is_known(said, known)):
            return f"The source gives “{said.text}” only for something else."
    return None


def past_as_present(case: Case) -> str | None:
    now, source = _NOW.search(case.claim.text), case.closest[0].wording
    is_retold = len(case.claim.terms & source.terms) >= 0.7 * len(case.claim.terms)
    if now and is_retold and _PAST.search(source.text) and not _PRESENT.search(source.text):
        return f"The source tells this of the past, where this has “{now[0]}”."
    return None


def swapped_roles(case: Case) -> str | None:
    known = [link for source in case.related for link in _links(source)]
    for first, action, second in _links(case.claim):
        alike = [(a, b) for a, done, b in known if done & action]
        if any(same(first, b) and same(second, a) for a, b in alike) and not any(
            same(first, a) and same(second, b) for a, b in alike
        ):
            one, other = spelling(first, case.claim), spelling(second, case.claim)
            return f"The source has “{one}” and “{other}” the other way round."
    return None


def _links(wording: Wording) -> Iterator[tuple[list[Token], set[str], list[Token]]]:
    """Each "A did this to B" between two names, with the doer first."""
    for first, second in pairwise(names(wording)):
        between = [token for token in wording.tokens if first[-1].start < token.start < second[0].start]
        terms = {token.term for token in between}
        action = {token.term for token in between if token.has_meaning}
        if len(action) <= 4 and not terms & (_MUTUAL - {"by"}) and all(token.kind != "pause" for token in between):
            yield (second, action, first) if "by" in terms else (first, action, second)


def invented_cause(case: Case) -> str | None:
    """A cause or an effect that the source lacks, or a link between two facts that it leaves apart."""
    match = _CAUSE.search(case.claim.text)
    if match is None:
        return None
    rest = [token for token in case.claim.tokens if token.start >= match.end()]
    clause = list(takewhile(lambda token: token.kind != "pause", rest))
    before = {token.term for token in case.claim.content if token.start < match.start()}
    after = {token.term for token in clause if token.has_meaning}
    if 2 * len(after - case.material.terms) > len(after):
        return f"The source does not give this cause or effect: “{match[0]} {spelling(clause, case.claim)}”."
    one, other = (max(case.related, key=lambda source: len(part & source.terms)) for part in (before, after))
    apart = 2 * len(after & one.terms) < len(after) and 2 * len(before & other.terms) < len(before)
    if apart and not _ANY_LINK.search(f"{one.text} {other.text}"):
        return f"The source does not connect these facts, as “{match[0]}” does."
    return None
