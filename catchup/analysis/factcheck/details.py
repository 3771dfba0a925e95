"""Numbers, names and quotations that the sources do not have. Each function gives the reason, or None."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from os.path import commonprefix

from catchup.analysis.factcheck.numbers import Quantity, agrees
from catchup.analysis.factcheck.passages import Material
from catchup.analysis.factcheck.vocabulary import ALIASES
from catchup.analysis.factcheck.wording import Token, Wording, letters
from catchup.text.terms import has_cjk

QUOTATION = re.compile(
    r"""“([^”]+)”|(?<!\d)"([^"]+)"|「([^」]+)」|『([^』]+)』|«([^»]+)»|„([^“”]+)[“”]|(?<!\w)[‘'](\w.*?\S)[’'](?!\w)"""
)
_OMISSION = re.compile(r"\.\.\.|…|\[[^]]*]")


def quotations(text: str) -> list[str]:
    return [match[match.lastindex or 0] for match in QUOTATION.finditer(text)]


def unknown_quotation(claim: Wording, material: Material) -> str | None:
    for quotation in quotations(claim.text):
        pieces = [piece for piece in _OMISSION.split(quotation) if letters(piece)]
        if not all(material.holding(piece) or letters(piece) in letters(material.context.text) for piece in pieces):
            return f"The source does not have the quotation “{quotation}”."
    return None


def unknown_number(claim: Wording, material: Material) -> str | None:
    for said in claim.quantities:
        if not said.idiom and not is_known(said, material.quantities):
            return f"The source does not give “{said.text}”."
    return None


def is_known(said: Quantity, known: Iterable[Quantity]) -> bool:
    return any(agrees(said, quantity) for quantity in known)


def unknown_name(claim: Wording, material: Material) -> str | None:
    for name in names(claim):
        unknown = [token for token in name if not is_named(token, material)]
        # In "Writer Ann Lee said", the first word has a capital only because it comes first.
        described = len(name) > 2 and unknown == [claim.tokens[0]]
        missing = unknown and not described and not _is_abbreviated(name, material)
        if missing or (len(name) == 2 and _is_crossed(name, material)):
            return f"The source does not name “{spelling(name, claim)}”."
    return None


def _is_abbreviated(name: list[Token], material: Material) -> bool:
    short = _initials(name)
    return any(_same_name(short, term) for term in material.spoken | material.context.terms)


def _is_crossed(name: list[Token], material: Material) -> bool:
    """One person's first name with another's surname."""
    known = [[token.term for token in other] for wording in material.wordings for other in names(wording)]
    first, last = (token.term for token in name)
    pairs = [pair for other in known for pair in pairwise(other)]
    return (
        not any(first in other and last in other for other in known)
        and any(a == first for a, _ in pairs)
        and any(b == last for _, b in pairs)
        and [first] not in known
    )


def names(wording: Wording) -> Iterator[list[Token]]:
    """Each name, as its words."""
    return (list(run) for is_name, run in groupby(wording.tokens, lambda token: token.kind == "name") if is_name)


def spelling(tokens: list[Token], wording: Wording) -> str:
    return wording.text[tokens[0].start : tokens[-1].end]


def is_named(token: Token, material: Material) -> bool:
    if token.term in material.terms:
        return True
    if token.text.isupper() and len(token.term) > 4 and token.term[:-1] in material.terms:
        return True  # a longer form of an acronym
    if has_cjk(token.text):
        return any(token.text in wording.text for wording in material.wordings)
    if token.text.isupper() and any(token.term in _initials(list(wording.content)) for wording in material.wordings):
        return True
    return any(_same_name(token.term, term) for term in material.terms)


def same(one: list[Token], other: list[Token]) -> bool:
    """Whether two amounts, names or words are one."""
    if one[0].quantity and other[0].quantity:
        return agrees(one[0].quantity, other[0].quantity)
    if one[0].kind == "name":
        abbreviated = _initials(one) == other[0].term or _initials(other) == one[0].term
        return abbreviated or any(_same_name(a.term, b.term) for a in one for b in other)
    return any(one[0].term == token.term for token in other)


def mentions(wording: Wording, name: list[Token]) -> bool:
    return any(same(name, [token]) for token in wording.content)


def _same_name(one: str, other: str) -> bool:
    """Egypt and Egyptian are one name, and so are France and French."""
    if one == other or any(one in group and other in group for group in ALIASES):
        return True
    shared = len(commonprefix([one, other]))  # noqa: RUF071
    endings = {one[shared:], other[shared:]}
    return shared >= 4 and endings <= {"", "a", "e", "i", "o", "y", "n", "an", "ian", "es", "ish", "ic", "istan", "ey"}


def _initials(tokens: list[Token]) -> str:
    return "".join(token.term[0] for token in tokens) if len(tokens) > 1 else "?"
