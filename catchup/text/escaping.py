"""Keeping text as text inside Markdown."""

import re

# Braces too: Hugo and Jekyll run whatever stands between two of them.
_MARKUP = re.compile(r"[\\`*\[\]<>{}|~]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|^[#+=-]|#$|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )")


def escape_markdown(text: str) -> str:
    """One line of Markdown that shows exactly this text."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def markdown_link(text: str, url: str | None) -> str:
    if not url:
        return escape_markdown(text)
    safe = re.sub(r"[\s()<>{}\\]", lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), url)
    return f"[{escape_markdown(text)}]({safe})"
