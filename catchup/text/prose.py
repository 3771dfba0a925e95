"""An article's real prose, without bylines, captions, headings and the outlet's own notices."""

import re
from collections.abc import Iterator
from itertools import groupby

from catchup.text import furniture
from catchup.text.sentences import Sentence, split_sentences
from catchup.text.terms import has_cjk, length_in_words

SHORTEST = 4  # words
SHORT_PARAGRAPH = 600  # characters; a notice in one of these makes the whole of it a notice

_QUOTATION = re.compile(r'“[^“”]*”|"[^"]*"|「[^「」]*」')
_ENDING = re.compile(r"(?<!\.\.)[.!?。！？؟।։።♪][\s\"'”’»«“」』)）]*\Z")


def body_sentences(text: str, language: str = "en") -> list[Sentence]:
    """The whole sentences that the author wrote as the article, each once, and each an exact part of the text."""
    kept: dict[str, Sentence] = {}
    for _, group in groupby(split_sentences(text, language), lambda sentence: sentence.paragraph):
        paragraph = list(group)
        for sentence in _prose(paragraph, text):
            kept.setdefault(sentence.text, sentence)
    return list(kept.values())


def _prose(paragraph: list[Sentence], text: str) -> Iterator[Sentence]:
    start, end = paragraph[0].start, paragraph[-1].end
    wanted = [sentence for sentence in paragraph if not _is_furniture(sentence.text)]
    if wanted != paragraph and end - start < SHORT_PARAGRAPH:
        return
    if start > 0.8 * len(text) and furniture.BIOGRAPHY.match(text, start):
        return
    continues_a_line = text[max(0, start - 3) : start].rstrip().endswith(("、", "，"))
    for sentence in map(_without_dateline, wanted):
        if _is_whole(sentence.text) and not (continues_a_line and sentence.start == start):
            yield sentence


def _is_furniture(sentence: str) -> bool:
    """What somebody is quoted as saying is news, whatever it was."""
    notice = furniture.UNSPACED_NOTICE if has_cjk(sentence) else furniture.NOTICE
    unquoted = _QUOTATION.sub("", sentence).lower()
    return bool(furniture.CALL_TO_ACT.match(sentence) or furniture.CAPTION.search(sentence) or notice.search(unquoted))


def _without_dateline(sentence: Sentence) -> Sentence:
    dateline = furniture.DATELINE.match(sentence.text)
    rest = sentence.text[dateline.end() :].lstrip() if dateline else sentence.text
    return Sentence(rest, sentence.end - len(rest), sentence.paragraph)


def _is_whole(sentence: str) -> bool:
    if length_in_words(sentence) < SHORTEST or not _ENDING.search(sentence[-8:]):
        return False
    first = sentence.split(maxsplit=1)[0]
    fragment = first.isascii() and first.islower() and first[0].isalpha() and len(first) < 20
    shouted = sentence.isupper() and not has_cjk(sentence)
    return not (fragment or shouted or furniture.LABELLED.match(sentence) or furniture.GARBLED.search(sentence))
