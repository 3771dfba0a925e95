"""Checked Markdown on a page, with citations that open their passage. Posts, digests and answers share it."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from flask import get_template_attribute, url_for
from markupsafe import Markup, escape

from catchup.store.posts import Reference, Statement
from catchup.text.manuscript import Span, identity
from catchup.web.common import current
from catchup.writing.citing import CheckedText, Cite, cited_html


@dataclass(frozen=True)
class Source:
    """A cited article, and what is quoted from it."""

    number: int
    anchor: str
    reference: Reference
    text: str | None  # as it stands now; None once the article is gone
    quotes: list[str] = field(default_factory=list)

    def holds(self, quote: str) -> bool:
        return self.text is not None and quote in self.text

    @property
    def has_changed(self) -> bool:
        return not all(map(self.holds, self.quotes))

    def address(self, quote: str = "") -> str:
        """The passage inside its article or, if it is no longer there, the copy that was kept."""
        if not self.holds(quote):
            return f"#{self.anchor}"
        return url_for("reading.page", article_id=self.reference.article_id, quote=quote or None)


@dataclass(frozen=True)
class Cited:
    html: Markup
    language: str
    sources: list[Source]


def cited(
    body: str,
    references: Sequence[Reference],
    statements: Sequence[Statement],
    language: str,
    doubts: Mapping[str, str] | None = None,
) -> Cited:
    """`doubts` has the reason for each flagged sentence, and "" for each that is not checked yet."""
    texts = current().store.articles.texts(reference.article_id for reference in references)
    reasons = {identity(sentence): reason for sentence, reason in (doubts or {}).items()}
    citation, prefix = get_template_attribute("parts/cited.html", "citation"), f"source-{secrets.token_hex(3)}"
    sources: dict[int, Source] = {}

    def mark(cite: Cite) -> str:
        text = texts.get(cite.reference.article_id)
        source = sources.setdefault(cite.number, Source(cite.number, f"{prefix}-{cite.number}", cite.reference, text))
        source.quotes.extend(quote for quote in cite.quotes if quote not in source.quotes)
        return str(citation(source, cite.quotes))

    def wrap(span: Span) -> tuple[str, str]:
        reason = reasons.get(identity(span.text))
        if span.kind == "commentary":
            return '<span class="commentary">', "</span>"
        if reason:
            return f'<span class="flagged" title="{escape(reason)}">', "</span>"
        return ("", "") if reason is None else ('<span class="unchecked">', "</span>")

    html = cited_html(CheckedText(body, references, statements, language), mark, wrap)
    return Cited(Markup(html), language, [sources[number] for number in sorted(sources)])
