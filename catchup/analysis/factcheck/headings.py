"""Titles and headings, whose capitals do not mark names and which need not be sentences."""

import re

from catchup.analysis.factcheck.details import spelling
from catchup.analysis.factcheck.passages import Case, Material
from catchup.analysis.factcheck.vocabulary import FRAMING
from catchup.analysis.factcheck.wording import Wording, read

_WORD = re.compile(r"[^\W\d_]+")


def as_sentence(heading: str, material: Material) -> str:
    """Title Case gives way to the sources' own capitals."""
    long_words = [word for word in _WORD.findall(heading) if len(word) > 3]
    if any(word.islower() for word in long_words):
        return heading
    tokens = [token for wording in material.wordings[1:] for token in wording.tokens]
    proper = {t.term for t in tokens if t.kind == "name"} - {t.term for t in tokens if t.text.islower()}

    def recased(word: re.Match[str]) -> str:
        terms = read(word[0]).all_terms
        plain = word[0].istitle() or heading.isupper()
        unknown_opener = word.start() == 0 and not terms & (material.terms | FRAMING)
        return word[0] if terms & proper or unknown_opener or not plain else word[0].lower()

    return _WORD.sub(recased, heading)


def is_label(case: Case) -> bool:
    """Whether the heading names subjects, such as "The Verdict and the Reaction", and says nothing of them."""
    parts = re.split(r"[:,&]| and | of | from |[とのや・]", case.claim.text)
    return len(case.claim.terms - FRAMING) <= 4 and all(_is_subject(read(part), case.material) for part in parts)


def _is_subject(part: Wording, material: Material) -> bool:
    own = [token for token in part.content if token.term not in FRAMING]
    if any(token.kind == "negator" or token.text.endswith("ed") for token in part.tokens):
        return False
    if len(own) < 2:
        return all(token.term in material.terms for token in own)
    is_phrase = len(own) == 2 or all(token.kind == "name" for token in own)
    return is_phrase and bool(material.holding(spelling(own, part)))
