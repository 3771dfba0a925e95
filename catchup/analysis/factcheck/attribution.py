"""Separates what a sentence claims from its credit to the outlet, as in "…, The Verge reported on 3 March"."""

import re

from catchup.analysis.factcheck.details import is_known
from catchup.analysis.factcheck.passages import Material
from catchup.analysis.factcheck.vocabulary import CREDITING
from catchup.analysis.factcheck.wording import read

_VERB = r"(?:(?:report|explain|mention|highlight)(?:s|ed)|(?:note|state|describe)[sd]|discusses|wrote|writes|said|says)"
_CONNECTIVE = re.compile(
    r"^(?:However|Meanwhile|Additionally|In addition|Furthermore|Moreover|Overall|Still|Also|Notably|Separately), "
)
_CREDITS = [
    re.compile(pattern)
    for pattern in (
        r"^(?P<credit>(?:On [^,]{3,25}, )?[Aa]ccording to [^,]{2,60}),",
        rf"^(?P<credit>.{{2,80}}? {_VERB}(?: on [^,:]{{3,25}}?)?)(?: that|:|,)? ",
        rf",(?P<credit> according to [^,]{{2,80}}| [^,]{{2,60}} {_VERB}(?: (?:on|in) .{{3,25}})?)\.?$",
        r"^(?P<credit>[^、。]{2,40})(?:によると|によれば)、?",
        r"と、?(?P<credit>[^、。「」]{2,50}(?:報じ|伝え)[ぁ-ゟ]{1,5})。?$",
    )
]


def without_credit(text: str, material: Material) -> str:
    text = _CONNECTIVE.sub("", text)
    for pattern in _CREDITS:
        if (match := pattern.search(text)) and _credits_the_outlet(match["credit"], material):
            return (text[: match.start()] + text[match.end() :]).strip()
    return text


def bare_quotation(text: str, material: Material) -> str | None:
    """What is quoted, if the sentence is a quotation and at most a credit to the outlet."""
    for opening, closing in ("“”", '""', "「」", "«»", "„“"):
        # The outermost marks, since what is quoted may hold a quotation of its own.
        start, end = text.find(opening), text.rfind(closing)
        if 0 <= start < end:
            rest = f"{text[:start]} {text[end + 1 :]}"
            if not re.search(r"\w", rest) or _credits_the_outlet(rest, material):
                return text[start + 1 : end]
    return None


def _credits_the_outlet(text: str, material: Material) -> bool:
    """A headline's names do not count: "Altman said" credits a person, and must be checked."""
    outlets = read(" ".join(source.context.split("\n")[0] for source in material.sources))
    credit = read(text)
    return (
        all(
            is_known(token.quantity, material.context.quantities)
            if token.quantity
            else token.term in outlets.all_terms or token.term in CREDITING
            for token in credit.content
        )
        and bool(credit.all_terms & (outlets.terms | {"articl", "report", "記事"}))
        and not any(token.kind == "negator" or token.term in ("he", "she", "they") for token in credit.tokens)
    )
