"""Claims made of the source's own words that say something else. Each function gives the reason, or None."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile

from catchup.analysis.factcheck.details import initials, is_known, names, same_name, spelling
from catchup.analysis.factcheck.numbers import agrees, is_year
from catchup.analysis.factcheck.passages import Case
from catchup.analysis.factcheck.vocabulary import PRONOUNS
from catchup.analysis.factcheck.wording import Token, Wording

Slots = list[list[Token]]

_CAUSE = re.compile(
    r"\b(?:because|due to(?! be\b)|owing to|thanks to|as a result|in order to|in an? (?:effort|attempt|bid) to|so that|so as to"
    r"|in (?:response|retaliation|protest)|out of (?:fear|concern)|(?:which|that) (?:led|caused|forced|prompted)"
    r"|leading to|resulting in|causing|prompting|forcing|sparking|triggering)\b",
    re.IGNORECASE,
)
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
                if _same(slot, other) or (slot[0].kind == "name" and other[0].term in PRONOUNS):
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
    for is_name, run in groupby(wording.tokens, lambda token: token.kind == "name"):
        slots += [list(run)] if is_name else [[token] for token in run]
    return slots


def _same(one: list[Token], other: list[Token]) -> bool:
    if one[0].quantity and other[0].quantity:
        return agrees(one[0].quantity, other[0].quantity)
    if one[0].kind == "name":
        abbreviated = initials(one) == other[0].term or initials(other) == one[0].term
        return abbreviated or any(same_name(a.term, b.term) for a in one for b in other)
    return any(one[0].term == token.term for token in other)


def _is_rival(slot: list[Token], other: list[Token]) -> bool:
    said, known = slot[0].quantity, other[0].quantity
    if said and known:
        return (said.unit, is_year(said)) == (known.unit, is_year(known))
    return slot[0].kind == other[0].kind


def _stands_alike(claim: Slots, index: int, source: Slots, place: int) -> bool:
    """Whether the two have the same neighbours, and the claim's own detail is not simply next along in a list."""
    slot = claim[index]
    if slot[0].kind == "name" and any(_same(slot, other) for other in source[max(0, place - 5) : place + 6]):
        return False
    return all(
        not ours or not theirs or _same(ours[0], theirs[0]) or "pause" in (ours[0][0].kind, theirs[0][0].kind)
        for ours, theirs in _sides(claim, index, source, place)
    )


def _fit(claim: Slots, index: int, source: Slots, place: int) -> int:
    """How many meaningful words in a row, to either side, are the same."""
    fit = 0
    for sides in _sides(claim, index, source, place):
        ours, theirs = ([slot for slot in side if slot[0].has_meaning or slot[0].term == "said"] for side in sides)
        fit += sum(1 for _ in takewhile(bool, map(_same, ours, theirs)))
    return fit


def _sides(claim: Slots, index: int, source: Slots, place: int) -> tuple[tuple[Slots, Slots], ...]:
    return (claim[:index][::-1], source[:place][::-1]), (claim[index + 1 :], source[place + 1 :])


def stray_number(case: Case) -> str | None:
    """A number that the source gives only when speaking of something else."""
    words = {token.term for token in case.claim.content if token.kind != "amount"}
    related = [
        p for p in case.material.passages if len(words & p.wording.terms) >= min(2, len(words)) or p is case.closest[0]
    ]
    for token in case.claim.content:
        said = token.quantity
        if said and not is_year(said) and not is_known(said, list(case.material.context.quantities)):
            holders = [p for p in case.material.passages if is_known(said, list(p.wording.quantities))]
            if not any(
                p in related
                or (
                    (words & p.wording.terms or said.unit)
                    and (p.previous in related or any(r.previous is p for r in related))
                )
                for p in holders
            ):
                return f"The source gives “{said.text}” only for something else."
    return None


def swapped_roles(case: Case) -> str | None:
    known = [link for source in case.related for link in _links(source)]
    for first, action, second in _links(case.claim):
        alike = [(a, b) for a, done, b in known if done & action]
        if any(_same(first, b) and _same(second, a) for a, b in alike) and not any(
            _same(first, a) and _same(second, b) for a, b in alike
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


def wrong_speaker(case: Case) -> str | None:
    speakers = _speakers(case.claim)
    passage = case.closest[0]
    theirs = _speakers(passage.wording)
    if len(speakers) != 1 or not theirs:
        return None
    [speaker] = speakers
    mentioned = [[token] for token in passage.wording.content]
    said = case.claim.terms - {token.term for token in speaker}
    if any(_same(speaker, name) for name in mentioned) or len(said & passage.wording.terms) < 0.6 * len(said):
        return None
    if any(_same(a, b) for a in theirs for b in names(case.claim)):
        return None
    return f"The source has this from “{spelling(theirs[0], passage.wording)}”, not “{spelling(speaker, case.claim)}”."


_SAYS = r"(?:said|says|told|wrote|added|testified|argued|warned|stated|explained|claimed|insisted|noted)\b"
_BEFORE_SPEAKER = re.compile(rf"(?:[,\"”'’] ?{_SAYS}|[Aa]ccording to) $")
_AFTER_SPEAKER = re.compile(rf"(?:, [^,\"“]{{1,60}},)? (?:has |had |also |later )?{_SAYS}")


def _speakers(wording: Wording) -> Slots:
    text = wording.text
    return [
        name
        for name in names(wording)
        if _BEFORE_SPEAKER.search(text, 0, name[0].start) or _AFTER_SPEAKER.match(text, name[-1].end)
    ]


def invented_cause(case: Case) -> str | None:
    for match in _CAUSE.finditer(case.claim.text):
        rest = [token for token in case.claim.tokens if token.start >= match.end()]
        clause = next((list(run) for pause, run in groupby(rest, lambda t: t.kind == "pause") if not pause), [])
        terms = {token.term for token in clause if token.has_meaning}
        if len(terms - case.material.terms) > len(terms) / 2:
            return f"The source does not give this cause or effect: “{match[0]} {spelling(clause, case.claim)}”."
    return None
