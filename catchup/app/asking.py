"""Turns of a conversation with the assistant: starting one, the user's yes or no, and how one stands."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from catchup.app import App
from catchup.app.tools import own_tools
from catchup.assistant.closing import speaks_for_itself
from catchup.assistant.conversation import is_follow_up, with_subject
from catchup.assistant.routing import ANSWER, ASSISTANT, BLOG, Route, route
from catchup.assistant.tools import Result, find_tool
from catchup.errors import BadInput, CatchUpError
from catchup.store.conversations import Turn
from catchup.store.digests import Digest
from catchup.store.posts import Post
from catchup.store.runs import Event, Request, Run
from catchup.store.tool_calls import ToolCall
from catchup.text.plain import encodable
from catchup.text.terms import words
from catchup.writing.blog.analyze import LONGEST_REQUEST, read_request

SAME_SITTING = timedelta(hours=1)


@dataclass(frozen=True)
class Exchange:
    """A turn as it stands."""

    turn: Turn
    run: Run
    calls: tuple[ToolCall, ...]
    post: Post | None
    digest: Digest | None
    events: tuple[Event, ...]

    @property
    def progress(self) -> int:
        """Grows whenever there is more to show."""
        return len(self.events) + len(self.calls)

    @property
    def activity(self) -> str:
        return next((event.goal for event in reversed(self.events) if event.kind == "start"), "Working")

    @property
    def notes(self) -> list[str]:
        """Such as why the model was not used. Those of a post or a digest are on its own run's page."""
        noted = (event.observation for event in self.events if event.kind == "note")
        return list(dict.fromkeys(noted)) if self.run.workflow in (ANSWER, ASSISTANT) else []

    @property
    def awaited(self) -> ToolCall | None:
        """The call that waits for the user's yes."""
        return next((c for c in self.calls if c.state == "proposed" and self.run.status == "waiting"), None)

    @property
    def outcomes(self) -> list[tuple[ToolCall, Result]]:
        return [(call, Result.of(call)) for call in self.calls if call.result and speaks_for_itself(call)]

    @property
    def succeeded(self) -> bool:
        return self.run.status == "done" and all(call.state == "done" for call, _ in self.outcomes)


def start(app: App, text: str, conversation_id: int | None = None) -> Turn:
    """Stores a turn, whose run is then to be executed or launched."""
    text = " ".join(encodable(text).replace("\0", " ").split())
    if not words(text):
        raise BadInput("Type a question or a request.")
    if len(text) > LONGEST_REQUEST:
        raise BadInput("A question may have 1,000 characters at most.")
    earlier = app.store.conversations.turns(conversation_id) if conversation_id else []
    way = route(text, model=app.settings.llm is not None, outside_tools=bool(app.settings.mcp))
    if way.workflow == BLOG:
        way = Route(BLOG, with_subject(way.request, earlier))
    return _open(app, text, way, conversation_id if earlier else None)


def start_call(app: App, tool: str, arguments: Mapping[str, Any]) -> Turn:
    """A turn for a call that another assistant wants made."""
    return _open(app, f"MCP: {tool}", Route(ASSISTANT, f"MCP: {tool}", tool, dict(arguments)), None)


def conversation_to_continue(app: App, text: str, *, always: bool) -> int | None:
    """The latest one: always, or else if it is recent and the text cannot be understood without it."""
    for latest in app.store.conversations.recent(1):
        if always or (app.clock() - latest.at < SAME_SITTING and is_follow_up(text)):
            return latest.id
    return None


def decide(app: App, call_id: int, *, yes: bool) -> int:
    """Records the user's word on one call, and returns the run that can now go on."""
    with app.store.database.write():
        call = app.store.tool_calls.get(call_id)
        run = app.runner.get(call.run_id) if call else None
        waiting = run is not None and run.status == "waiting"
        if not (run and waiting and app.store.tool_calls.move(call_id, "proposed", "allowed" if yes else "declined")):
            raise CatchUpError("That is not waiting for an answer.")
        app.runner.proceed(run)
    return run.id


def exchange(app: App, run_id: int) -> Exchange:
    # The run is read first: one that is done has stored all the rest by then.
    run, store = app.runner.get(run_id), app.store
    turn = store.conversations.turn(run_id)
    if turn is None:
        raise CatchUpError("That conversation has been erased.")
    calls, events = tuple(store.tool_calls.of(run_id)), tuple(store.runs.events(run_id))
    return Exchange(turn, run, calls, store.posts.get(run_id), store.digests.of_run(run_id), events)


def erase(app: App, conversation_id: int) -> None:
    """The posts and digests that were made in it stay."""
    if any(app.runner.get(turn.id).status == "running" for turn in app.store.conversations.turns(conversation_id)):
        raise CatchUpError("Ask is still working in that conversation. Stop it first.")
    app.store.conversations.erase(conversation_id, (ANSWER, ASSISTANT))


def _open(app: App, text: str, way: Route, conversation_id: int | None) -> Turn:
    tool = find_tool(own_tools(app), way.tool) if way.tool else None
    arguments = tool.accepted(way.arguments) if tool else {}
    runner = app.runner
    # One transaction, or a running server could take the run up before its turn is there.
    with app.store.database.write():
        run_id = runner.create(way.workflow, Request(way.request))
        turn = app.store.conversations.add_turn(conversation_id, run_id, text, app.clock())
        if tool:
            app.store.tool_calls.add(run_id, tool.name, arguments, tool.risk, thought="", dictated=True)
        elif way.workflow == BLOG:
            app.store.conversations.set_subject(run_id, _topic(app, way.request))
    return turn


def _topic(app: App, request: str) -> str:
    return read_request(Request(request), app.settings.language, app.clock()).topic
