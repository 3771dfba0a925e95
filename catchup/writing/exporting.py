"""A post as it leaves CatchUp: always with its sources."""

from datetime import tzinfo

from catchup.store.posts import Post
from catchup.text.escaping import escape_markdown, markdown_link


def footnotes(post: Post, zone: tzinfo) -> str:
    return "\n".join(
        f"[^{number}]: {markdown_link(source.title, source.url)}, "
        f"{escape_markdown(source.outlet)}, {source.date.astimezone(zone):%Y-%m-%d}"
        for number, source in enumerate(post.references, 1)
    )


def as_markdown(post: Post, zone: tzinfo) -> str:
    return f"# {escape_markdown(post.title)}\n\n{post.body}\n\n{footnotes(post, zone)}\n"
