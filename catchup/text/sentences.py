"""Sentence splitting."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import sentencex

_OPENERS = "“‘「『(（"
# Where sentencex splits, but the sentence goes on: 「行く。」と言った, "Why?" she asked, 5 p.m. ET, Dr. J. Smith.
_GOES_ON = re.compile(
    r"[a-z]+\b|[,;、）」』]|[EPCM][SD]?T\b|(?:GMT|BST|UTC|CES?T)\b|って|など|[をがのと](?=[^ぁ-ん]|[いのはも])"
)
_LEFT_OPEN = re.compile(
    r"(?:\b(?:[A-Z]|vs?|Nos?|Sens?|Reps?|Govs?|Lt|Gen|Sgt|Col|Capt|Adm|Rev|Prof|St|Mt|Ft|Mrs?|Ms|Dr)\.|「[^」]{0,200}|『[^』]{0,80})\Z"
)
_PARTICLE = re.compile("[はがをにでとのもやへ]|から|より")
_INITIALISM = re.compile(r"\.[A-Z]\.\Z")
_STARTS_AFRESH = re.compile(r"[\"“]|(?:The|A|An|It|He|She|They|We|I|This|That|These|But|And|In|On|As|If|When|While)\b")


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str  # exactly as it stands in the source
    start: int
    paragraph: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def split_sentences(text: str, language: str = "en") -> list[Sentence]:
    """The sentences of a text that has one paragraph a line. A quotation of several sentences stays whole."""
    paragraphs = (line for line in re.finditer("[^\n]+", text) if not line[0].isspace())
    return [
        Sentence(line[0][start:end], line.start() + start, number)
        for number, line in enumerate(paragraphs)
        for start, end in _spans(line[0], language)
    ]


def _spans(paragraph: str, language: str) -> Iterator[tuple[int, int]]:
    start = end = len(paragraph) - len(paragraph.lstrip())
    last = ""
    for piece in sentencex.segment(language, paragraph):
        # An opening mark that is never closed comes at the end of the piece before its own.
        piece = piece.strip().rstrip(_OPENERS).rstrip()
        found = paragraph.find(piece, end)
        if not piece or found < 0:
            continue
        if last and _ends_between(last, piece):
            yield start, end
            start = found - len(paragraph[end:found].lstrip())
        end = found + len(piece)
        last = paragraph[max(start, end - 200) : end]
    yield start, len(paragraph.rstrip())


def _ends_between(before: str, after: str) -> bool:
    if _INITIALISM.search(before[-3:]):  # "the U.S. Senate", but "in the U.S. The rest"
        return bool(_STARTS_AFRESH.match(after))
    if before.endswith(("！」", "？」", "！』", "？』", "！）")) and _PARTICLE.match(
        after
    ):  # a name, as in 「とくダネ！」は
        return False
    return not (_GOES_ON.match(after) or _LEFT_OPEN.search(before[-6:] if before.isascii() else before))
