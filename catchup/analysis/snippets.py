"""The snippet of an article that shows why a search found it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from catchup.analysis.query import Term
from catchup.text.terms import CJK, has_cjk, stem

Snippet = tuple[tuple[str, bool], ...]
"""Pieces of text, and whether each is marked."""

WIDTH = 240
LEAD_IN = 70
MOST_MATCHES = 200
_UNIT = re.compile(f"[{CJK}]|[^\\W_{CJK}]+")
_REST_OF_WORD = f"[^\\W_{CJK}]{{0,30}}+"
_IN_WORD = re.compile(f"[^\\W_{CJK}]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_SENTENCE_END = re.compile(r"[.!?][\"”]? |[。！？\n]")


class Marker:
    """Finds terms as the index does: by their stems, whatever their case and accents."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self._terms = [(term, units) for term in terms if (units := _UNIT.findall(_folded(term.text)))]
        self._patterns = [re.compile(r"[\W_]{0,5}".join(map(_pattern, units))) for _, units in self._terms]

    def snippet(self, *texts: str) -> Snippet | None:
        """The best snippet of the first text that holds a term."""
        for text in texts:
            if matches := self._matches(text):
                width = WIDTH // 2 if has_cjk(text[:WIDTH]) else WIDTH
                return _marked(text, *_window(text, matches, width), matches)
        return None

    def _matches(self, text: str) -> list[tuple[int, int, int]]:
        """Where each match starts and ends, and which term it is."""
        folded, found = _folded(text), []
        for number, ((term, units), pattern) in enumerate(zip(self._terms, self._patterns, strict=True)):
            stems = [stem(unit) for unit in units]
            for _, match in zip(range(MOST_MATCHES), pattern.finditer(folded), strict=False):
                inside = match.start() and _IN_WORD.match(units[0]) and _IN_WORD.match(folded, match.start() - 1)
                same = [stem(unit) for unit in _UNIT.findall(match[0])] == stems
                if not inside and (same or (term.prefix and units[-1] in match[0])):
                    found.append((match.start(), match.end(), number))
        return sorted(found)


def _pattern(unit: str) -> str:
    """What every form of the word begins with. Whether a match is one is checked afterwards."""
    if has_cjk(unit):
        return re.escape(unit)
    root = stem(unit)
    return re.escape(root[:-1] if len(root) > 3 or not unit.startswith(root) else root) + _REST_OF_WORD


def _folded(text: str) -> str:
    """In lower case and without accents, with every character where it was."""
    return _NOT_ASCII.sub(lambda match: _plain(match[0]), text).lower() if not text.isascii() else text.lower()


@cache
def _plain(character: str) -> str:
    composed = unicodedata.normalize("NFKC", character)[0]
    return composed if has_cjk(composed) else unicodedata.normalize("NFD", composed)[0]


def _window(text: str, matches: list[tuple[int, int, int]], width: int) -> tuple[int, int]:
    """The earliest stretch with most of the terms in it, from the start of a sentence if that is near."""
    reach = width * (WIDTH - LEAD_IN) // WIDTH

    def variety(index: int) -> int:
        return len({term for _, end, term in matches[index : index + 30] if end <= matches[index][0] + reach})

    first = matches[max(range(len(matches)), key=variety)][0]
    earliest = max(0, first - (width - reach))
    breaks = [end.end() for end in _SENTENCE_END.finditer(text, earliest, first)]
    start = breaks[-1] if breaks else earliest and (text.find(" ", earliest, first) + 1 or earliest)
    end = start + width
    return start, len(text) if end >= len(text) else max(text.rfind(" ", start + reach, end), 0) or end


def _marked(text: str, start: int, end: int, matches: list[tuple[int, int, int]]) -> Snippet:
    opens_sentence = start == 0 or any(
        found.end() == start for found in _SENTENCE_END.finditer(text, max(0, start - 3), start)
    )
    pieces, position = [("" if opens_sentence else "…", False)], start
    for begins, ends, _ in matches:
        if ends > position and begins < end:
            pieces += [(text[position:begins], False), (text[max(begins, position) : ends], True)]
            position = ends
    pieces.append((text[position:end] + "…" * (max(position, end) < len(text)), False))
    joined: list[tuple[str, bool]] = []
    for piece, marked in pieces:
        if joined and joined[-1][1] == marked:
            joined[-1] = (joined[-1][0] + piece, marked)
        elif piece:
            joined.append((piece, marked))
    return tuple((piece.replace("\n", " "), marked) for piece, marked in joined)
