"""Headings as plain text, whatever markup the feed put in them."""

import re
from html import unescape
from html.entities import html5

from catchup.text.plain import one_line

MAX_LENGTH = 500
MADE_UP_LENGTH = 80

_ENTITY = re.compile(r"&(?:#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|(\w{2,32};))")
_TAG = re.compile(r"</?([a-zA-Z][\w:]*)(\s[^<>]*|/)?>")
_CDATA = re.compile(r"<!\[CDATA\[|\]\]>")
_SENTENCE_END = re.compile(r"(?<=\w{3}[.!?])\s|(?<=[。！？])")


def plain_title(title: str, *, may_be_markup: bool = True) -> str:
    """Drops what is clearly markup. A lone tag, as in “Why Vec<T> grows”, is what the title is about, and stays."""
    title = _CDATA.sub("", title[: MAX_LENGTH * 10])
    if may_be_markup and "<" in title:
        closed = {name.lower() for name in re.findall(r"</([\w:]+)>", title)}
        title = _TAG.sub(lambda tag: _in_place_of(tag, closed), title)
    return one_line(unescaped(title))[:MAX_LENGTH]


def unescaped(text: str) -> str:
    """Reads whole entities only, so that `&copy=1` stays. Some feeds escape twice, and a few once more."""
    for _ in range(3):
        text = _ENTITY.sub(lambda found: html5.get(found[1], found[0]) if found[1] else unescape(found[0]), text)
    return text


def heading_for(text: str) -> str:
    """For an untitled post: its first sentence, or as much of it as fits."""
    first = _SENTENCE_END.split(text.partition("\n")[0], maxsplit=1)[0]
    if len(first) <= MADE_UP_LENGTH:
        return first
    cut = first[:MADE_UP_LENGTH]
    return (cut.rpartition(" ")[0] if " " in cut[MADE_UP_LENGTH // 2 :] else cut).rstrip(",;:") + "…"


def _in_place_of(tag: re.Match[str], closed: set[str]) -> str:
    name = tag[1].lower()
    if name == "br":
        return " "
    return "" if name in closed or (name == "img" and tag[2]) else tag[0]
