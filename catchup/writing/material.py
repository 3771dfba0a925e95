"""What the steps of a post hand to each other. Each `str` is what the trace says of it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from catchup.store.posts import Reference
from catchup.text.language import language_name
from catchup.writing.evidence.people import with_first_names

Role = Literal["lead", "event", "voice", "background", "next"]


@dataclass(frozen=True)
class Brief:
    topic: str
    intent: str  # the request in the user's words
    language: str
    words: int
    queries: tuple[str, ...]  # the topic itself, then the same in the library's other languages
    further_queries: tuple[str, ...] = ()  # for a second look
    since: datetime | None = None
    article_ids: tuple[int, ...] = ()

    def __str__(self) -> str:
        period = f", from {self.since:%Y-%m-%d}" if self.since else ""
        queries = "; ".join(self.queries + self.further_queries)
        return (
            f"“{self.topic}”{period}, about {self.words} words, in {language_name(self.language)}. Queries: {queries}"
        )


@dataclass(frozen=True)
class Passage:
    """A sentence or two that can be understood alone."""

    source: Reference
    text: str  # exactly as it stands in the article's text
    start: int
    language: str
    story: int | None
    role: Role = "event"
    speaker: str | None = None  # the full name of whoever it reports as saying something
    dispute: str | None = None  # shared by two passages that give different figures for one thing
    strangers: tuple[str, ...] = ()  # the full names of those whom it calls by their surname alone
    turn: int | None = None  # outside the main event: the id of the article whose news it adds to

    @property
    def key(self) -> str:
        return f"{self.source.article_id}-{self.start}"

    @property
    def named(self) -> str:
        """For a model. Given a bare surname, a small one pins the words on the best-known person in sight."""
        return with_first_names(" ".join(self.text.split()), self.strangers, "{}")


@dataclass(frozen=True)
class Findings:
    passages: tuple[Passage, ...]  # best first
    spare: tuple[Passage, ...] = ()  # for the user to add
    is_round_up: bool = False  # then the passages come story by story

    def __str__(self) -> str:
        sources = {passage.source for passage in self.passages}
        outlets = {source.outlet for source in sources}
        return f"{len(self.passages)} passages from {len(sources)} articles in {len(outlets)} outlets"


@dataclass(frozen=True)
class Heading:
    text: str
    claim: str = ""  # the part that has to pass the fact check: none of a stock heading, or of the user's own
    fallback: "Heading | None" = None


@dataclass(frozen=True)
class Section:
    heading: Heading  # empty for the lead
    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Plan:
    title: Heading
    sections: tuple[Section, ...]
    spare: tuple[Passage, ...] = ()

    def __str__(self) -> str:
        return f"“{self.title.text}”: " + "; ".join(s.heading.text for s in self.sections if s.heading.text)


@dataclass(frozen=True)
class DraftSentence:
    text: str
    cites: tuple[int, ...] = ()  # positions among its section's passages


@dataclass(frozen=True)
class Draft:
    """Not checked yet, so never shown. A section with no sentences is told in its passages' own words."""

    plan: Plan
    sentences: tuple[tuple[DraftSentence, ...], ...]  # for each section
    language: str
    written_by: str

    def __str__(self) -> str:
        return f"{len(self.sentences)} sections by {self.written_by}"
