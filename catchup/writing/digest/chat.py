"""A digest as one chat message: as much of it as the service has room for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

from markdown_it import MarkdownIt

from catchup.delivery.sending import Form
from catchup.store.digests import Digest, Item
from catchup.text.escaping import markdown_link
from catchup.writing.digest.wording import Wording, wording_for

OUTLETS_LINKED = 4
# Each service has its own markup, most show a backslash as it stands, and some read markup even in plain text.
# Look-alikes mean nothing to any of them, and an invisible space breaks up mentions, entities and list markers.
_LOOK_ALIKES = str.maketrans("*_~`[]<>{}|\\", "∗＿∼ˋ［］＜＞｛｝∣＼")
_BREAK_HERE = re.compile(r"(?<=[@#])|(?<=&)(?=#?\w+;)|^(?=[#+=-]|\d+[.)] )")


def as_chat(digest: Digest, form: Form, link: str | None) -> str:
    """Summaries go first, from the least important story up, and then headlines."""
    writer = _Writer(digest, wording_for(digest.language), link, plain=form.markup == "text")
    room = form.size - len(writer.words.title(digest).encode()) - len("<b></b>\r\n")
    count = len(digest.items)
    lengths = [(count, n) for n in range(count, 0, -1)] + [(n, 0) for n in range(count, 0, -1)]
    drafts = ("\n\n".join(writer.blocks(headlines, summaries)) for headlines, summaries in lengths)
    bodies = (as_html(draft) if form.markup == "html" else draft for draft in drafts)
    return next((body for body in bodies if len(body.encode()) <= room), writer.words.count(count))


def as_html(markdown: str) -> str:
    return str(MarkdownIt("commonmark", {"html": False, "breaks": True}).render(markdown))


def inert(text: str) -> str:
    return _BREAK_HERE.sub("\u200b", text.translate(_LOOK_ALIKES))


@dataclass(frozen=True)
class _Writer:
    digest: Digest
    words: Wording
    link: str | None
    plain: bool

    def blocks(self, headlines: int, summaries: int) -> Iterator[str]:
        items = self.digest.items
        for topic, section in self.digest.sections.items():
            told = [
                "\n".join(self._lines(item, item in items[:summaries])) for item in section if item in items[:headlines]
            ]
            if told:
                heading = inert(topic or self.words.other)
                yield (f"— {heading} —" if self.plain else f"**{heading}**") + "\n" + "\n\n".join(told)
        if more := len(items) - headlines + len(self.digest.rest) + self.digest.unlisted:
            yield self.words.left_out(more)
        if self.link:
            yield self._link(self.words.open_in_app, self.link)

    def _lines(self, item: Item, in_full: bool) -> Iterator[str]:
        update = f"{self.words.update}: " if item.update else ""
        yield update + self._link(item.headline, item.lead.url)
        if in_full and item.summary:
            yield inert(item.summary)
        if in_full and not self.plain:
            outlets = list(item.outlets.items())[:OUTLETS_LINKED]
            yield " · ".join(self._link(outlet, sources[0].url) for outlet, sources in outlets)

    def _link(self, text: str, url: str | None) -> str:
        url = url and re.sub(r"[@|\[\]<>`*\s]", lambda found: quote(found[0]), url)
        if self.plain:
            return f"{inert(text)}\n{url}" if url else inert(text)
        return markdown_link(inert(text), url)
