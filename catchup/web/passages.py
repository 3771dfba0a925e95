"""Marking a quoted passage in an article's HTML."""

import html
import re

_TAG = re.compile(r"""(<(?:[^>"']|"[^"]*"|'[^']*')*>)""")


def mark_passage(sanitised: str, quote: str) -> str | None:
    """The HTML with the quote marked, across any tags and spacing; None if it is not there."""
    parts = _TAG.split(sanitised)
    texts = [html.unescape(text) for text in parts[::2]]
    wanted = _squeeze(quote)
    start = _squeeze("".join(texts)).find(wanted)
    if not wanted or start < 0:
        return None
    passed = 0
    for index, text in enumerate(texts):
        places = [place for place, character in enumerate(text) if not character.isspace()]
        inside = places[max(0, start - passed) : max(0, start + len(wanted) - passed)]
        if inside:
            before, marked, after = text[: inside[0]], text[inside[0] : inside[-1] + 1], text[inside[-1] + 1 :]
            opening = '<mark id="quote">' if passed <= start else "<mark>"
            parts[2 * index] = f"{html.escape(before)}{opening}{html.escape(marked)}</mark>{html.escape(after)}"
        passed += len(places)
    return "".join(parts)


def _squeeze(text: str) -> str:
    return "".join(text.split())
