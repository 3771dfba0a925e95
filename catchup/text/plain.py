"""Tidying plain text."""

import re

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufeff]")


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def printable(text: str) -> str:
    return text if text.isprintable() else _UNPRINTABLE.sub("", text)


def encodable(text: str) -> str:
    """JSON and terminals can give half a character, which cannot be stored."""
    return text.encode(errors="replace").decode()
