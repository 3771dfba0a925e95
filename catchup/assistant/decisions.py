"""Reading what the model wants to do next. It is asked for labelled lines, and gives whatever it was trained on."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from catchup.text.plain import encodable

LONGEST_REPLY = 8000
LONGEST_NAME = 80
_STOPS = frozenset(["", "finish", "final", "final_answer", "answer", "none", "done", "stop", "no", "null", "n"])

_LINE = re.compile(r"[\s>*#`-]*(?:\d[.)] )?[*`\"]*([^\W\d][\w -]{0,40}?)[*`\"]* ?[:=：](?!//)[*`]*\s*(.*)")
_NAME = re.compile(r"[\s*`\"'\[]*([\w.-]*\w)[*`\"'\]]*(.*)", re.DOTALL)
_NAMED_VALUE = re.compile(r"""(\w+)\s*[=:](?!//)\s*("[^"]*"|'[^']*'|[^,]*)""")
_TOOL = ("tool", "action", "tool_name", "name", "function", "call")
_ARGUMENTS = ("arguments", "args", "action_input", "input", "tool_input", "parameters", "argument")
_THOUGHT = ("thought", "plan", "reasoning")
_ANSWER = ("answer", "final_answer")
_IMAGINED = ("result", "observation", "output")  # a small model goes on to play the tool's part too


@dataclass(frozen=True)
class Decision:
    tool: str = ""  # none, to finish
    arguments: dict[str, Any] = field(default_factory=dict)  # one without a name is under ""
    thought: str = ""
    answer: str = ""


def read_decision(reply: str, tools: Collection[str]) -> Decision:
    """The first call in the reply, even of a tool that is not there. Anything else finishes."""
    reply = encodable(reply[:LONGEST_REPLY])
    lines = list(_labelled(reply))
    said = dict(reversed(lines))
    thought = next((said[label] for label in _THOUGHT if label in said), "")
    name, arguments = _from_lines(lines, tools) or _from_json(reply) or _from_bare_call(reply, tools) or ("", {})
    if name.lower() in _STOPS:
        answers = [said[label] for label in _ANSWER if label in said] + [*map(str, arguments.values())]
        return Decision(thought=thought, answer=answers[0] if answers else "" if name or thought else reply)
    return Decision(_as_listed(name[:LONGEST_NAME], tools), arguments, thought)


def _labelled(reply: str) -> Iterator[tuple[str, str]]:
    for line in reply.splitlines():
        found = _LINE.match(line)
        if found and _plain(found[1]) in _IMAGINED:
            return
        label = found[1].strip() if found else ""
        reserved = _plain(label) in (*_TOOL, *_ARGUMENTS, *_THOUGHT, *_ANSWER)
        yield _plain(label) if reserved else label, (found[2] if found else line).strip()


def _from_lines(lines: list[tuple[str, str]], tools: Collection[str]) -> tuple[str, dict[str, Any]] | None:
    start = next((n for n, (label, _) in enumerate(lines) if label in ("tool", "action")), None)
    found = _NAME.match(lines[start][1]) if start is not None else None
    if start is None or found is None or any(text.startswith("{") for _, text in lines[:start]):
        return None
    arguments = _inline(found[2]) if found[2].lstrip().startswith(("(", "[", "{", ":", '"')) else {}
    for label, value in lines[start + 1 :]:
        if label in ("tool", "action", *_THOUGHT) or (label in _ANSWER and found[1].lower() not in _STOPS):
            break
        if label in _ARGUMENTS or value.startswith("{"):
            arguments |= _inline(value) if label in ("", *_ARGUMENTS) else {label: value}
        elif label and value:
            arguments.setdefault(label if "." in found[1] else _plain(label), _unquoted(value.rstrip(",")))
    if not arguments and _as_listed(found[1], tools) in tools:
        arguments = _inline(found[2])
    return found[1], arguments


def _from_json(reply: str) -> tuple[str, dict[str, Any]] | None:
    call = _first_object(reply)
    if call and isinstance(call.get("function"), dict):
        call = call["function"]
    key = next((key for key in _TOOL if call and isinstance(call.get(key), str)), None)
    if call is None or key is None:
        return None
    beside = {name: value for name, value in call.items() if name not in (key, *_THOUGHT)}
    given = next((call[name] for name in _ARGUMENTS if name in call), beside)
    return call[key].strip(), given if isinstance(given, dict) else _inline(str(given or ""))


def _from_bare_call(reply: str, tools: Collection[str]) -> tuple[str, dict[str, Any]] | None:
    """Such as `search("ferry")` or `search: ferry`, on a line of its own."""
    for found in filter(None, map(_NAME.match, reply.splitlines())):
        name, rest = _as_listed(found[1], tools), found[2].strip(" `")
        if name in tools and (not rest or rest[0] in "(:"):
            return name, _inline(rest)
    return None


def _inline(text: str) -> dict[str, Any]:
    if (given := _first_object(text)) is not None:
        return given
    text = text.strip(" :`")
    text = text[1:-1].strip() if text[:1] + text[-1:] in ("()", "[]", "{}") else text.removeprefix("{")
    if _NAMED_VALUE.match(text):
        return {name: _unquoted(value.strip()) for name, value in _NAMED_VALUE.findall(text)}
    return {"": _unquoted(text)} if re.search(r"\w", text) and text.lower() not in _STOPS else {}


def _first_object(text: str) -> dict[str, Any] | None:
    try:
        found: dict[str, Any] = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
        json.dumps(found, ensure_ascii=False, allow_nan=False).encode()  # NaN and half a character cannot be stored
    except (ValueError, RecursionError):
        return None
    return found


def _as_listed(name: str, tools: Collection[str]) -> str:
    """Forgives capitals, and a server's name left off."""
    alike = [tool for tool in tools if name.lower() in (tool.lower(), tool.lower().partition(".")[2])]
    return alike[0] if name not in tools and len(alike) == 1 else name


def _plain(label: str) -> str:
    return "_".join(label.lower().split())


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] + text[-1] in ('""', "''", "“”", "``", "<>") else text
