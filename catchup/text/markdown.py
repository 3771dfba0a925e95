"""The sentences of a Markdown text, as a reader of the rendered page would see them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from catchup.text.language import detect_language
from catchup.text.sentences import split_sentences
from catchup.text.terms import CJK

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n((?:#.*\n|\s*\n)*[\w-]+ ?[:=].*\n(?:.*\n)*?)(?:\1|\.\.\.)[ \t]*$", re.M
)
_TITLE = re.compile(r"""^title ?[:=][ \t]*(["']?)(\w.*?|[^>|\n].*?)\1[ \t]*$""", re.MULTILINE)
_FOOTNOTE = re.compile(r"^ {0,3}\[\^[^]\s]+]:.*(?:\n(?: {2,}|\t).*)*", re.MULTILINE)
_CITATION = re.compile(r"\s*\[(?:\^[^]\s]+|\d{1,3}(?:[,–-] ?\d{1,3})*)]")
_NOT_PROSE = re.compile(r"\{\{[<%].*?[>%]}}|\{%.*?%}|\{#[\w-]+}|^\[[ xX]] |\bhttps?://\S*[^\s.,)]")
_HIDDEN_HTML = re.compile(r"<!--.*?-->|<(script|style|pre)\b.*?</\1>|<[^<>]*>", re.DOTALL | re.IGNORECASE)
_WRAPPED_CJK = re.compile(f"(?<=[{CJK}、。])\n(?=[{CJK}])")
_LIST_OF_SOURCES = {"sources", "references", "footnotes", "further reading", "出典", "参考文献"}


@dataclass(frozen=True, slots=True)
class ProseSentence:
    text: str  # without markup, citation marks or addresses
    line: int  # where its paragraph starts, from 1
    is_heading: bool = False


def markdown_sentences(markdown: str) -> list[ProseSentence]:
    """The title, the headings and the prose. Code, pictures, footnotes and a list of sources are left out."""
    markdown = markdown.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    front = _FRONT_MATTER.match(markdown)
    title = _TITLE.search(front[0]) if front else None
    sentences = [ProseSentence(title[2], markdown.count("\n", 0, title.start()) + 1, True)] if title else []
    blocks = list(_blocks(_FOOTNOTE.sub(_blank, _FRONT_MATTER.sub(_blank, markdown))))
    language = detect_language(" ".join(block.text for block in blocks))
    in_sources = False
    for block in blocks:
        if block.is_heading:
            in_sources = block.text.casefold() in _LIST_OF_SOURCES
        texts = [block.text] if block.is_heading else [s.text for s in split_sentences(block.text, language)]
        worded = [text for text in texts if re.search(r"[^\W\d_]", text) and not in_sources]
        sentences += [ProseSentence(text, block.line, block.is_heading) for text in worded]
    return sentences


def _blank(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _blocks(markdown: str) -> Iterator[ProseSentence]:
    """Each paragraph, heading, list item and table row, as one line of plain text."""
    cells: list[str] = []
    line, opened = 0, ""
    for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown):
        line = token.map[0] + 1 if token.map else line
        if token.type == "inline" and opened == "td":
            cells.append(_plain(token))
        elif token.type == "inline" and opened != "th":
            yield ProseSentence(_plain(token), line, opened.startswith("h"))
        elif token.type == "tr_close" and cells:
            yield ProseSentence(", ".join(filter(None, cells)), line)
            cells = []
        elif token.type == "html_block":
            yield ProseSentence(_tidy(unescape(_HIDDEN_HTML.sub(" ", token.content))), line)
        opened = token.tag


def _plain(inline: Token) -> str:
    parts: list[str] = []
    for token in inline.children or ():
        if token.type in ("text", "code_inline"):
            parts.append(token.content)
        elif token.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif token.type == "link_close" and _is_citation(parts):
            parts[-1] = f"[{parts[-1]}]"
    return _tidy("".join(parts))


def _is_citation(parts: list[str]) -> bool:
    """A link whose text is a number, hard against a word or after a sentence. "[12](…) people" is a figure."""
    return len(parts) > 1 and parts[-1].isdecimal() and re.search(r"(?:\S|[.!?] )$", "".join(parts[-3:-1])) is not None


def _tidy(text: str) -> str:
    return " ".join(_NOT_PROSE.sub("", _CITATION.sub("", _WRAPPED_CJK.sub("", text))).split())
