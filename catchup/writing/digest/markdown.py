"""A digest as Markdown."""

from collections.abc import Iterator

from catchup.store.digests import Digest, Item
from catchup.text.escaping import escape_markdown, markdown_link
from catchup.writing.digest.wording import Wording, wording_for


def as_markdown(digest: Digest) -> str:
    return f"# {wording_for(digest.language).title(digest)}\n\n{markdown_body(digest)}\n"


def markdown_body(digest: Digest) -> str:
    return "\n\n".join(_blocks(digest, wording_for(digest.language)))


def _blocks(digest: Digest, words: Wording) -> Iterator[str]:
    for topic, items in digest.sections.items():
        yield f"## {escape_markdown(topic or words.other)}"
        for item in items:
            yield f"### {_headline(item, words)}"
            if item.summary:
                yield escape_markdown(item.summary)
            yield _sources(item)
    if digest.rest:
        yield f"## {words.in_brief}"
        yield "\n".join(f"- {_headline(item, words)} · {escape_markdown(item.lead.outlet)}" for item in digest.rest)
    yield "---"
    if digest.unlisted:
        yield words.left_out(digest.unlisted)
    yield escape_markdown(words.credit(digest))


def _headline(item: Item, words: Wording) -> str:
    return (f"{words.update}: " if item.update else "") + markdown_link(item.headline, item.lead.url)


def _sources(item: Item) -> str:
    """Each outlet once. Its further articles are numbered."""
    return " · ".join(
        ", ".join(markdown_link(outlet if n == 1 else str(n), source.url) for n, source in enumerate(sources, 1))
        for outlet, sources in item.outlets.items()
    )
