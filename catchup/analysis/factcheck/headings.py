"""Titles and headings, whose capitals do not mark names and which need not be sentences."""

import re

from catchup.analysis.factcheck.passages import Case, Material
from catchup.analysis.factcheck.vocabulary import FRAMING
from catchup.analysis.factcheck.wording import letters, read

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
    subjects = re.split(r"[:,&]| and | of | from | on |[とのや・]", case.claim.text)
    for subject in map(read, subjects):
        own = [token for token in subject.content if token.term not in FRAMING]
        phrase = subject.text[own[0].start : own[-1].end] if own else ""
        known = own[0].term in case.material.terms if len(own) == 1 else bool(case.material.holding(phrase))
        if (letters(phrase) and not known) or any(token.kind == "negator" for token in subject.tokens):
            return False
    return len(case.claim.terms - FRAMING) <= 4
