"""What goes into the fact check, and what comes out."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Source:
    text: str  # a passage or a whole article, one paragraph a line
    context: str = ""  # outlet, headline, date: a claim may use its names and dates, but it is never quoted


@dataclass(frozen=True, slots=True)
class Claim:
    text: str
    sources: tuple[Source, ...]
    kind: Literal["sentence", "heading"] = "sentence"


@dataclass(frozen=True, slots=True)
class Evidence:
    source: int  # an index into the claim's sources
    quote: str  # whole sentences, exactly as they stand in that source's text


@dataclass(frozen=True, slots=True)
class Verdict:
    supported: bool
    reason: str
    evidence: tuple[Evidence, ...]  # best first; for an unsupported claim, what came closest
    across_languages: bool = False
