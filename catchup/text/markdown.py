"""The sentences of a Markdown file as people keep it for a blog, with its front matter, footnotes and shortcodes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from catchup.text.language import detect_language
from catchup.text.manuscript import COMMENTARY, sentences_of
from catchup.text.terms import CJK

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(?:#.*\n|[ \t]*\n)*[\w-]+ ?[:=].*\n(?:.*\n)*?(?:\1|\.\.\.)[ \t]*$", re.MULTILINE
)
_TITLE = re.compile(r"""^title ?[:=][ \t]*(["']?)([^>|\s].*?)\1[ \t]*$""", re.MULTILINE)
_NOT_PROSE = re.compile(
    "|".join(
        [
            r"^ {0,3}\[\^[^]\s]+]:.*(?:\n(?: {2,}|\t).*)*",  # a footnote
            r" ?\[\^[^]\s]+]| ?\[\d{1,3}(?:[,–-] ?\d{1,3})*](?![(:\[])",  # a citation mark
            r"(?:(?<=\S)|(?<=[.!?] ))\[\[?\d{1,3}]?]\([^()\s]*\)",  # a linked one, unlike "[12](…) people"
            rf"(?!{COMMENTARY.pattern})<!--[\s\S]{{0,5000}}?-->|<(script|style|pre)\b[\s\S]{{0,5000}}?</\1>",
            r"</?[a-z][a-z\d]*(?: [^<>]{0,500})?/?>",
            r"\{\{[<%].{0,500}?[>%]}}|\{%.{0,500}?%}|\{#[\w-]+}",
            r"(?<=[-*+] )\[[ x]] ",
        ]
    ),
    re.MULTILINE | re.IGNORECASE,
)
_LEFT_OVER = re.compile(rf" ?\bhttps?://\S*[^\s.,)]|(?<=[{CJK}、]) (?=[{CJK}])")
_LIST_OF_SOURCES = {"sources", "references", "footnotes", "further reading", "出典", "参考文献"}


@dataclass(frozen=True, slots=True)
class ProseSentence:
    text: str  # without markup, citation marks or addresses
    line: int  # from 1
    is_heading: bool = False


def markdown_sentences(markdown: str) -> list[ProseSentence]:
    """The title, the headings and the prose. Code, pictures, commentary and a list of sources are left out."""
    markdown = markdown.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    front = _FRONT_MATTER.match(markdown)
    title = _TITLE.search(front[0]) if front else None
    sentences = [ProseSentence(title[2], _line(markdown, title.start()), True)] if title else []
    in_sources = False
    for sentence in _prose(_NOT_PROSE.sub(_blank, _FRONT_MATTER.sub(_blank, markdown))):
        if sentence.is_heading:
            in_sources = sentence.text.casefold() in _LIST_OF_SOURCES
        if not in_sources and re.search(r"[^\W\d_]", sentence.text):
            sentences.append(sentence)
    return sentences


def _prose(markdown: str) -> Iterator[ProseSentence]:
    """A table's row counts as one sentence, and its header as none."""
    lines = markdown.split("\n")
    spans = [span for span in sentences_of(markdown, detect_language(markdown.strip())) if span.kind != "commentary"]
    for line, on_line in groupby(spans, lambda span: _line(markdown, span.start)):
        found = [ProseSentence(_LEFT_OVER.sub("", span.text), line, span.kind == "heading") for span in on_line]
        if not lines[line - 1].lstrip().startswith("|"):
            yield from found
        elif not found[0].is_heading:
            yield ProseSentence(", ".join(cell.text for cell in found), line)


def _line(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _blank(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")
