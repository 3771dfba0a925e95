"""Making one call of a tool: with the user's yes where it needs one, and never twice."""

import logging
import time
from collections.abc import Callable

from catchup.assistant.tools import Result, Tool, call_in_words
from catchup.errors import CatchUpError
from catchup.store.runs import Event
from catchup.store.serialising import to_json
from catchup.store.tool_calls import State, ToolCall
from catchup.store.trouble import explained
from catchup.writing.steps import Context, Wait

DECLINED = "You said no, so nothing was done."
INTERRUPTED = "CatchUp was stopped while doing this, and will not do it a second time. Check whether it happened."
WAITING = "Waiting for your yes."
LONGEST_TRACED = 600

log = logging.getLogger(__name__)


def settle(context: Context, call: ToolCall, find: Callable[[str], Tool]) -> None:
    """Takes a call to its end, or stops the run to wait for the user."""
    if call.state == "proposed":
        raise Wait(f"{WAITING} ({call_in_words(call.tool, call.arguments)})")
    if call.state == "declined" and not call.result:
        end(context, call, "declined", "declined", Result(DECLINED))
    elif call.state == "started" and call.risk != "read":
        end(context, call, "started", "failed", Result(INTERRUPTED))
    elif call.state in ("allowed", "started") and context.store.tool_calls.move(call.id, call.state, "started"):
        started = time.monotonic()
        state, result = _run(call, find)
        end(context, call, "started", state, result, time.monotonic() - started)


def end(context: Context, call: ToolCall, before: State, after: State, result: Result, seconds: float = 0) -> None:
    """Stores the outcome, and puts it in the trace."""
    observation = f"{after}: {observed(result, LONGEST_TRACED)}"
    event = Event(
        "result",
        context.position,
        call.tool,
        goal=call_in_words(call.tool, call.arguments),
        thought=call.thought and f"The model's own note, not fact-checked: {call.thought}",
        arguments=call.arguments,
        risk=call.risk,
        observation=observation,
        seconds=round(seconds, 3),
    )
    with context.store.database.write():
        context.store.tool_calls.move(call.id, before, after, to_json(result))
        context.report(event)


def observed(result: Result, longest: int) -> str:
    """A result as the model reads it."""
    passages = (
        f"Article {p.source.article_id}, {p.source.outlet}, {p.source.title}: {p.text}" for p in result.passages
    )
    told = "\n".join([result.text, *passages]).strip()
    return told if len(told) <= longest else f"{told[:longest]}…"


def _run(call: ToolCall, find: Callable[[str], Tool]) -> tuple[State, Result]:
    try:
        tool = find(call.tool)
        if call.risk == "read" and tool.risk != "read":
            raise CatchUpError(f"{tool.name} is no longer listed as read-only.")
        return "done", tool.run(**call.arguments)
    except Exception as raised:
        if isinstance(error := explained(raised), CatchUpError):
            return "failed", Result(str(error))
        log.exception("The tool %s failed", call.tool)
        return "failed", Result(f"Something went wrong: {error!r}")
