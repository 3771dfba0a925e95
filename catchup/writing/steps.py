"""What a workflow step is, and what it has to work with."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, get_type_hints

from catchup.analysis.factcheck import FactChecker
from catchup.analysis.search import Search
from catchup.clock import Clock
from catchup.models.chat import Chat
from catchup.models.errors import Interrupted, ModelUnavailable
from catchup.models.shelf import Shelf
from catchup.settings.schema import Settings
from catchup.store import Store
from catchup.store.runs import Event, Run


class Refusal(Exception):
    """Ends a run because the stored articles cannot answer its request."""

    def __init__(self, message: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.suggestions = suggestions


class Wait(Exception):
    """Stops a run until the user answers. The step then starts again, and its answered calls come from the cache."""


@dataclass(frozen=True)
class Tools:
    """The parts of the app that steps use."""

    store: Store
    search: Search
    models: Shelf
    settings: Callable[[], Settings]
    persona: Callable[[], str]
    clock: Clock


@dataclass
class Context:
    """One step of one run."""

    tools: Tools
    run: Run
    position: int
    action: str
    chat: Chat | None  # None without a model, and once it has failed in this run
    deadline: float  # on the monotonic clock
    thoughts: list[str] = field(default_factory=list)

    @property
    def store(self) -> Store:
        return self.tools.store

    @property
    def settings(self) -> Settings:
        return self.tools.settings()

    @property
    def now(self) -> datetime:
        """In the owner's zone."""
        return self.tools.clock().astimezone(self.settings.zone)

    @property
    def checker(self) -> FactChecker:
        return FactChecker(self.tools.models.entailment, self.chat)

    def ask(self, prompt: str, values: Mapping[str, object], *, max_tokens: int) -> str:
        """The model's answer, or "" when the built-in engine has to do this job."""
        if self.chat is None:
            return ""
        try:
            if time.monotonic() > self.deadline:
                raise ModelUnavailable("This run reached its time limit.")
            return self.chat.ask(prompt, values, max_tokens=max_tokens)
        except Interrupted:
            raise
        except ModelUnavailable as failure:
            self.chat = None
            self.think(f"{failure} The built-in engine does the rest.")
            return ""

    def think(self, thought: str) -> None:
        """Says why the step does what it does: shown at once, and kept in the trace."""
        self.thoughts.append(thought)
        self.report(Event("note", self.position, self.action, observation=thought))

    def report(self, event: Event) -> None:
        self.store.runs.add_event(self.run.id, event, self.tools.clock())


@dataclass(frozen=True)
class Step:
    """A function from a Context and earlier results to a result, whose `str` says what it holds.

    The function's annotations say which kinds of result it needs and gives.
    """

    name: str
    function: Callable[..., Any]
    keywords: str = ""  # what a description of this job would say, in any language
    aliases: tuple[str, ...] = ()
    reviewed: bool = False  # in the browser, the user may edit its result before the run goes on
    final: bool = False  # a workflow may end with it
    risk: str = "read"

    @property
    def description(self) -> str:
        return (self.function.__doc__ or "").split("\n")[0]

    @property
    def needs(self) -> list[type]:
        hints = get_type_hints(self.function)
        return [kind for name, kind in hints.items() if name != "return" and kind is not Context]

    @property
    def gives(self) -> type:
        kind: type = get_type_hints(self.function)["return"]
        return kind
