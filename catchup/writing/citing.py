"""Checked Markdown with its citations in place. What the check found decides them, not the marks that were typed."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from markdown_it.rules_inline import StateInline

from catchup.store.posts import Post, Reference, Statement
from catchup.text import manuscript
from catchup.text.manuscript import COMMENTARY, Span, identity

_SLOT = re.compile(r"\[\^#([0-9]{1,6})\]")
_DEFINITION = re.compile(r"^(?=\[\^[0-9]+\]:)", re.MULTILINE)  # a typed one must not redefine a source


@dataclass(frozen=True)
class Cite:
    """One source's support for one sentence."""

    number: int  # the source's place among the references
    reference: Reference
    quotes: tuple[str, ...]  # none where the user put the mark on a sentence of their own


@dataclass(frozen=True)
class CheckedText:
    body: str  # Markdown; [^1] cites the first reference
    references: Sequence[Reference]
    statements: Sequence[Statement]
    language: str

    @classmethod
    def of(cls, post: Post) -> "CheckedText":
        return cls(post.body, post.references, post.statements, post.language)

    def spans(self) -> list[Span]:
        return manuscript.sentences_of(self.body, self.language, {identity(said.text) for said in self.statements})


Mark = Callable[[Cite], str]
Wrap = Callable[[Span], tuple[str, str]]


def _unwrapped(span: Span) -> tuple[str, str]:
    return "", ""


def cited_markdown(text: CheckedText, mark: Mark, wrap: Wrap = _unwrapped) -> str:
    """The body, with `mark` writing each citation in reading order, and `wrap` what goes around each sentence."""
    statements = {identity(statement.text): statement for statement in text.statements}
    references = dict(enumerate(text.references, 1))

    def typed(number: int) -> str:
        return mark(Cite(number, references[number], ())) if number in references else ""

    def rewritten(span: Span) -> str:
        source, (before, after) = _DEFINITION.sub(r"\\", text.body[span.start : span.end]), wrap(span)
        statement = statements.get(identity(span.text)) if span.kind != "commentary" else None
        if statement is None:
            return before + manuscript.with_citations(COMMENTARY.sub("", source), typed) + after
        marks = "".join(map(mark, _cites(statement, references)))
        return before + manuscript.without_citations(source) + after + marks

    return manuscript.with_replacements(text.body, ((span, rewritten(span)) for span in text.spans()))


def cited_html(text: CheckedText, mark: Mark, wrap: Wrap = _unwrapped) -> str:
    """The same as HTML. `mark` and `wrap` give HTML; nothing in the body can."""
    slots = _Slots()

    def wrap_in_slots(span: Span) -> tuple[str, str]:
        before, after = wrap(span)
        return slots.hold(before), slots.hold(after)

    markdown = cited_markdown(text, lambda cite: slots.hold(mark(cite)), wrap_in_slots)
    return str(_RENDERER.render(markdown, {"slots": slots.html}))


def _cites(statement: Statement, references: Mapping[int, Reference]) -> list[Cite]:
    cites = (
        Cite(number, reference, tuple(c.quote for c in statement.citations if c.article_id == reference.article_id))
        for number, reference in references.items()
    )
    return [cite for cite in cites if cite.quotes]


@dataclass
class _Slots:
    """Carries HTML through the Markdown parser, which lets none in."""

    html: dict[str, str] = field(default_factory=dict)

    def hold(self, html: str) -> str:
        if not html:
            return ""
        number = str(len(self.html))
        self.html[number] = html
        return f"[^#{number}]"


def _fill_slot(state: StateInline, silent: bool) -> bool:
    found = _SLOT.match(state.src, state.pos)
    if silent or not found or found[1] not in state.env["slots"]:
        return False
    state.push("html_inline", "", 0).content = state.env["slots"][found[1]]
    state.pos = found.end()
    return True


_RENDERER = manuscript.new_parser()
_RENDERER.inline.ruler.before("link", "slot", _fill_slot)
