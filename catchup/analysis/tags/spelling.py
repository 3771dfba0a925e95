"""Telling when two spellings are one tag."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

_MARKS = re.compile(r"[\s.・·'’=＝_\u0300-\u036f-]")
_SAME = {
    "US": ("United States", "USA", "America", "United States of America"),
    "UK": ("United Kingdom", "Britain", "Great Britain"),
    "EU": ("European Union",),
    "United Nations": ("UN",),
    "AI": ("artificial intelligence",),
    "COVID-19": ("COVID", "coronavirus"),
    "Republicans": ("Republican", "GOP", "Republican Party"),
    "Democrats": ("Democrat", "Democratic", "Dems", "Democratic Party"),
    "Conservatives": ("Tory", "Tories", "Conservative", "Conservative Party"),
    "Liberal Democrats": ("Lib Dem", "Lib Dems", "Liberal Democrat"),
    "Oscars": ("Oscar", "Academy Awards"),
    "Olympics": ("Olympic", "Olympic Games"),
    "Labour": ("Labour Party",),
    "Federal Reserve": ("Fed",),
    "アメリカ": ("米国",),
    "イギリス": ("英国",),
    "スマートフォン": ("スマホ",),
    "Twitter": ("ツイッター",),
    "五輪": ("オリンピック",),
}


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    mentions: int
    in_title: bool
    weight: float = 1.0  # how likely its kind is to make a good tag


def spelling_key(tag: str) -> str:
    """The same for "Wi-Fi" and "WiFi", or "Beyoncé" and "BEYONCE"."""
    return _MARKS.sub("", unicodedata.normalize("NFKD", tag).casefold().removeprefix("the "))


def usual_spelling(tag: str) -> str:
    return _usual().get(spelling_key(tag), tag)


@cache
def _usual() -> dict[str, str]:
    return {spelling_key(other): usual for usual, others in _SAME.items() for other in (usual, *others)}
