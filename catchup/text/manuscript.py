"""The sentences of a Markdown text, each with its place, so that they can be checked, cited and flagged."""

import re
from bisect import bisect
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal

from markdown_it import MarkdownIt

from catchup.text.sentences import split_sentences

Kind = Literal["sentence", "heading", "commentary"]

COMMENTARY = re.compile(r"<!--\s*commentary\s*-->\s*", re.IGNORECASE)
_MOST_JOINED = 8  # sentences that count as one, as in a quotation
_LINE_BREAK = r"\n[ \t>]*"
_BETWEEN_WORDS = re.compile(rf"\[\^[0-9]{{1,4}}\]|[*_~]|{_LINE_BREAK}")
_NEVER_SPLIT = re.compile(r"(?<!\\)(?:!?\[[^\[\]]*\]\([^()]*\)|`[^`]+`)")
_CLOSING = re.compile(r"(?:[*_~]| ?\[\^[0-9]{1,4}\])*")
_CITATION = re.compile(r"\\.|`[^`]+`| ?\[\^([0-9]{1,4})\]")  # escapes and code match only to be passed over
_INLINE_MARKUP = re.compile(r"[\\`*_~\[<&]")


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int  # after any citation marks
    text: str  # without markup
    kind: Kind


def new_parser() -> MarkdownIt:
    """HTML in the text stays text."""
    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


_PARSER = new_parser()


def identity(sentence: str) -> str:
    """What stays the same when a sentence is only moved, wrapped or emphasised."""
    return re.sub(r"[\s*_~]", "", sentence)


def sentences_of(markdown: str, language: str, whole: Collection[str] = ()) -> list[Span]:
    """A heading or a paragraph of commentary is one span, and so is any text whose identity is in `whole`."""
    spans = []
    for start, end, kind in _blocks(markdown):
        block = markdown[start:end]
        pieces = _sentences(block, language, whole) if kind == "sentence" else [(0, len(block))]
        spans += [Span(start + left, start + right, _plain(block[left:right]), kind) for left, right in pieces]
    return [span for span in spans if re.search(r"\w", span.text)]


def with_replacements(markdown: str, replacements: Iterable[tuple[Span, str]]) -> str:
    pieces, passed = [], 0
    for span, text in replacements:
        pieces += [markdown[passed : span.start], text]
        passed = span.end
    return "".join(pieces) + markdown[passed:]


def with_citations(markdown: str, write: Callable[[int], str]) -> str:
    """Replaces each [^1] with what `write` makes of its number."""
    return _CITATION.sub(lambda found: write(int(found[1])) if found[1] else found[0], markdown)


def without_citations(markdown: str) -> str:
    return with_citations(markdown, lambda number: "")


def _blocks(markdown: str) -> Iterator[tuple[int, int, Kind]]:
    line_starts = [0, *accumulate(len(line) + 1 for line in markdown.split("\n"))]
    end = 0
    for opening, token in pairwise(_PARSER.parse(markdown)):
        words = re.findall(r"[^\s|]+", token.content)
        if token.type != "inline" or not token.map or not words:
            continue
        # The parser tells only a block's lines, and has taken list and quotation marks out of its content.
        start = end = markdown.find(words[0], max(end, line_starts[token.map[0]]))
        for word in words:
            end = markdown.find(word, end) + len(word)
        is_heading = opening.type in ("heading_open", "th_open")
        yield start, end, "commentary" if COMMENTARY.match(token.content) else "heading" if is_heading else "sentence"


def _sentences(block: str, language: str, whole: Collection[str]) -> Iterator[tuple[int, int]]:
    masked = _NEVER_SPLIT.sub(lambda found: "X" * len(found[0]), block)
    masked = _BETWEEN_WORDS.sub(lambda found: " " * len(found[0]), masked)
    stops = {_past_closing(block, sentence.end) for sentence in split_sentences(masked, language)} | {len(block)}
    ends = sorted(stops | {_past_closing(block, mark.end()) for mark in _CITATION.finditer(block) if mark[1]})
    start = 0
    while ends:
        known = (end for end in ends[:_MOST_JOINED] if whole and identity(_plain(block[start:end])) in whole)
        end = next(known, None) or next(end for end in ends if end in stops)
        yield start, end
        start = len(block) - len(block[end:].lstrip(" \t\n>"))
        del ends[: bisect(ends, start)]


def _past_closing(block: str, position: int) -> int:
    closing = _CLOSING.match(block, position)
    return closing.end() if closing else position


def _plain(markdown: str) -> str:
    bare = re.sub(_LINE_BREAK, " ", without_citations(markdown))
    if _INLINE_MARKUP.search(bare):
        tokens = _PARSER.parseInline(bare)[0].children or []
        bare = "".join(token.content for token in tokens if token.type in ("text", "code_inline"))
    return " ".join(bare.split())
