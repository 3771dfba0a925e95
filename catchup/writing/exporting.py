"""A post as it leaves CatchUp: always with its sources, numbered in the order in which they are cited."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime, tzinfo
from html import escape

from catchup.store.posts import Post, Reference
from catchup.text.escaping import escape_markdown, markdown_link
from catchup.writing.citing import CheckedText, Cite, cited_html, cited_markdown
from catchup.writing.telling.wording import wording_for

_STYLE = (
    "body { max-width: 42rem; margin: 3rem auto; padding: 0 1.25rem; font: 1.125rem/1.65 Charter, Georgia, serif }"
    " h1, h2 { line-height: 1.25 } sup { line-height: 0 } sup a { text-decoration: none } img { max-width: 100% }"
)


class _Numbering:
    def __init__(self) -> None:
        self.references: list[Reference] = []

    def __call__(self, cite: Cite) -> int:
        if cite.reference not in self.references:
            self.references.append(cite.reference)
        return self.references.index(cite.reference) + 1


def with_footnotes(post: Post, zone: tzinfo) -> str:
    number = _Numbering()
    body = cited_markdown(CheckedText.of(post), lambda cite: f"[^{number(cite)}]")
    return f"{body.strip()}\n\n{_footnotes(number.references, zone)}".rstrip() + "\n"


def as_markdown(post: Post, zone: tzinfo) -> str:
    return f"# {escape_markdown(post.title)}\n\n{with_footnotes(post, zone)}"


def with_front_matter(post: Post, date: datetime, zone: tzinfo, **fields: str) -> str:
    fields = {"title": post.title, "date": date.astimezone(zone).isoformat(timespec="seconds"), **fields}
    return f"{_front_matter(fields)}\n{with_footnotes(post, zone)}"


def as_rich_text(post: Post, zone: tzinfo) -> str:
    """HTML to paste into another editor. Its citations lead to the originals, since anchors do not survive that."""
    number = _Numbering()
    body = cited_html(CheckedText.of(post), lambda cite: f"<sup>{_link(f'[{number(cite)}]', cite.reference)}</sup>")
    items = "".join(
        f"<li>{_link(source.title, source)}, {escape(source.outlet)}, {_day(source, zone)}</li>\n"
        for source in number.references
    )
    sources = f"<h2>{wording_for(post.language).sources}</h2>\n<ol>\n{items}</ol>\n" if items else ""
    return f"<h1>{escape(post.title)}</h1>\n{body}{sources}"


def as_html(post: Post, zone: tzinfo) -> str:
    return (
        f'<!doctype html>\n<html lang="{escape(post.language)}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(post.title)}</title>\n<style>{_STYLE}</style>\n"
        f'<article dir="auto">\n{as_rich_text(post, zone)}</article>\n</html>\n'
    )


def _footnotes(references: Sequence[Reference], zone: tzinfo) -> str:
    return "\n".join(
        f"[^{number}]: {markdown_link(source.title, source.url)}, "
        f"{escape_markdown(source.outlet)}, {_day(source, zone)}"
        for number, source in enumerate(references, 1)
    )


def _front_matter(fields: Mapping[str, str]) -> str:
    """A JSON string of printable characters is a YAML string too, for every version of YAML."""
    printable = {name: "".join(filter(str.isprintable, " ".join(text.split()))) for name, text in fields.items()}
    lines = (f"{name}: {json.dumps(text, ensure_ascii=False)}\n" for name, text in printable.items())
    return f"---\n{''.join(lines)}---\n"


def _link(text: str, source: Reference) -> str:
    return f'<a href="{escape(source.url)}">{escape(text)}</a>' if source.url else escape(text)


def _day(source: Reference, zone: tzinfo) -> str:
    return f"{source.date.astimezone(zone):%Y-%m-%d}"
