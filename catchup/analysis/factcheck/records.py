"""What goes into the fact check, and what comes out."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, Self


@dataclass(frozen=True, slots=True)
class Source:
    text: str  # a passage or a whole article, one paragraph a line
    context: str = ""  # the outlet on the first line, then anything else that a claim may name; it is never quoted

    @classmethod
    def of(cls, text: str, outlet: str, headline: str, day: date) -> Self:
        return cls(text, f"{outlet}\n{headline}\n{day:%Y-%m-%d}")


@dataclass(frozen=True, slots=True)
class Claim:
    text: str
    sources: tuple[Source, ...]
    kind: Literal["sentence", "heading"] = "sentence"
    summarises: bool = True  # False where a search found the source, which may then match by chance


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
