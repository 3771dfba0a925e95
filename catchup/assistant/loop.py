"""The assist step: plan, call a tool, read the result, go on or stop."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from catchup.assistant.calling import end, observed, settle
from catchup.assistant.closing import close
from catchup.assistant.conversation import history_of
from catchup.assistant.decisions import Decision, read_decision
from catchup.assistant.routing import spelled_out
from catchup.assistant.tools import Result, Tool, call_in_words, find_tool, is_outside
from catchup.errors import BadInput
from catchup.models.errors import Interrupted
from catchup.store.posts import Post
from catchup.store.tool_calls import ToolCall
from catchup.writing.answer.question import Question
from catchup.writing.steps import Context

MOST_CALLS = 8
MOST_BLOCKED = 3
# With the tools and the conversation, these keep the prompt within a context of 4,096 tokens.
LATEST_RESULT, EARLIER_RESULT, LONGEST_DESCRIPTION = 2200, 450, 160
LONGEST_THOUGHT = 300


@dataclass(frozen=True)
class Assistant:
    own_tools: Mapping[str, Tool]
    outside_tools: Callable[[Callable[[str], None]], Mapping[str, Tool]]  # tells of each server that fails

    def assist(self, context: Context, question: Question) -> Post:
        """Work on the request with tools, a step at a time."""

        @cache
        def tools() -> Mapping[str, Tool]:
            return {**self.own_tools, **self.outside_tools(context.think)}

        def find(name: str) -> Tool:
            return find_tool(tools() if is_outside(name) else self.own_tools, name)

        last_words = ""
        while True:
            if not context.store.runs.is_current(context.run):
                raise Interrupted
            for call in context.store.tool_calls.of(context.run.id):
                settle(context, call, find)
            calls = context.store.tool_calls.of(context.run.id)
            decision = _decide(context, question, calls, tools()) if _may_go_on(context, calls) else Decision()
            last_words = decision.answer or last_words
            if decision.tool:
                _propose(context, decision, calls, tools(), dictated=False)
            elif forgotten := _forgotten(question, calls):
                _propose(context, forgotten, calls, self.own_tools, dictated=True)
            else:
                return close(context, question, calls, last_words)


def _may_go_on(context: Context, calls: Sequence[ToolCall]) -> bool:
    if context.chat is None or any(call.dictated for call in calls):
        return False
    if len(calls) >= MOST_CALLS:
        context.think("The step limit was reached.")
    elif sum(call.state == "blocked" for call in calls) >= MOST_BLOCKED:
        context.think("The model kept asking for calls that cannot be made.")
    else:
        return True
    return False


def _forgotten(question: Question, calls: Sequence[ToolCall]) -> Decision | None:
    """The next step that the request spells out and nobody has taken. After a no or a failure, the rest is moot."""
    if any(call.state in ("declined", "failed") and call.risk != "read" for call in calls):
        return None
    taken = Counter(call.tool for call in calls if call.dictated or call.state != "blocked")
    for tool, arguments in spelled_out(question.text)[:MOST_CALLS]:
        taken[tool] -= 1
        if taken[tool] < 0:
            return Decision(tool, arguments)
    return None


def _decide(context: Context, question: Question, calls: Sequence[ToolCall], tools: Mapping[str, Tool]) -> Decision:
    values = {
        "persona": context.tools.persona(),
        "today": f"{context.now:%Y-%m-%d}",
        "conversation": history_of(context).for_prompt,
        "request": question.text,
        "tools": [
            {"name": tool.name, "parameters": list(tool.parameters), "does": tool.description[:LONGEST_DESCRIPTION]}
            for tool in tools.values()
        ],
        "steps": [
            {
                "call": call_in_words(call.tool, call.arguments)[:EARLIER_RESULT],
                "state": call.state,
                "result": observed(Result.of(call), LATEST_RESULT if call is calls[-1] else EARLIER_RESULT),
            }
            for call in calls
        ],
    }
    return read_decision(context.ask("assistant", values, max_tokens=200), tools)


def _propose(
    context: Context, decision: Decision, calls: Sequence[ToolCall], tools: Mapping[str, Tool], *, dictated: bool
) -> None:
    """Stores the call. One that cannot be made is stored as blocked, with the reason for the model to read."""
    add, thought = context.store.tool_calls.add, decision.thought[:LONGEST_THOUGHT]
    try:
        tool = find_tool(tools, decision.tool)
        arguments = tool.accepted(decision.arguments)
        _refuse_repeats(tool, arguments, calls)
    except BadInput as fault:
        risk = tools[decision.tool].risk if decision.tool in tools else "read"
        with context.store.database.write():
            call = add(context.run.id, decision.tool, decision.arguments, risk, thought=thought, dictated=dictated)
            end(context, call, call.state, "blocked", Result(str(fault)))
    else:
        add(context.run.id, tool.name, arguments, tool.risk, thought=thought, dictated=dictated)


def _refuse_repeats(tool: Tool, arguments: Mapping[str, object], calls: Sequence[ToolCall]) -> None:
    earlier = [call for call in calls if call.tool == tool.name and call.state != "blocked"]
    if any(call.state == "declined" for call in earlier):
        raise BadInput(f"The reader has said no to {tool.name}. Do not ask again.")
    if any(call.arguments == arguments for call in earlier):
        raise BadInput("That call has been made already. Do something else, or finish.")
