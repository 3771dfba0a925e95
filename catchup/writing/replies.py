"""Reading a model's answers. Small models ignore formats, so each reader keeps whatever part is usable."""

import re

from catchup.text.sentences import split_sentences
from catchup.writing.material import DraftSentence

_CITATION = re.compile(
    r"\s*[\[［【]\^?(\d{1,3}(?:\s*[,、;-]\s*\d{1,3})*)[\]］】]|\s*\((?:[Pp]assages?|[Ss]ources?) (\d{1,3})\)"
)
_CITATIONS_AFTER_STOP = re.compile(rf"([.!?。！？][\"”’」]?)((?:{_CITATION.pattern})+)")
_BULLET = re.compile(r"^\s*(?:[-*•>]\s+|\d{1,2}[.)]\s+)")
_DECORATION = re.compile(
    r'\*\*|__|`|"""|(?<!\w)\*(?=\S)|(?<=\S)\*(?!\w)|!?\[(?=[^\]]*\]\()|\]\([^)]*\)|</?\w[^>]*>|https?://\S+'
)
_LABELLED = re.compile(r"\W*(?:(\d{1,2})[\].):]|([^\W\d][\w ]{0,24}?)\s*[:：])\s*(.*)")
_WHOLE = re.compile(r"[.!?。！？][\"”’」)）]*$")
_ABOUT_THE_TASK = re.compile(
    r"(?:sure|certainly|here(?:['’]s| is| are))\b|.*\b(?:the|these) passages?\b", re.IGNORECASE
)


def labelled_lines(reply: str) -> list[tuple[str, str]]:
    """Lines such as "Title: …" or "2. …", as a lower-case label and the rest. A plain line has no label."""
    lines = []
    for line in filter(None, map(str.strip, _DECORATION.sub("", reply).splitlines())):
        found = _LABELLED.match(line)
        label, text = (found[1] or found[2], found[3]) if found else ("", line.lstrip("#-•* "))
        lines.append((label.casefold(), _unquoted(text.strip())))
    return lines


def cited_sentences(reply: str, language: str, passages: int) -> list[DraftSentence]:
    """The whole sentences of a reply as plain text, each with the passages that it claims to rest on."""
    sentences = []
    for line in _DECORATION.sub("", reply).splitlines():
        if line.lstrip().startswith("#"):
            continue
        # A citation after the full stop would otherwise open the next sentence.
        line = _CITATIONS_AFTER_STOP.sub(r"\2\1", _BULLET.sub("", line))
        for sentence in split_sentences(line, language):
            text = " ".join(_CITATION.sub("", sentence.text).split())
            marks = " ".join(mark[0] for mark in _CITATION.finditer(sentence.text))
            numbers = dict.fromkeys(int(number) - 1 for number in re.findall(r"\d+", marks))
            if _WHOLE.search(text) and not _ABOUT_THE_TASK.match(text):
                sentences.append(DraftSentence(text, tuple(n for n in numbers if 0 <= n < passages)))
    return sentences


def _unquoted(text: str) -> str:
    wrapped = re.fullmatch(r'["“「]([^"“”「」]*)["”」]', text)
    return wrapped[1] if wrapped else text
