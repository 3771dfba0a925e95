"""The shape of the allow-list: what a tool is, and what a call must look like before it may run."""

import json
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from catchup.errors import BadInput
from catchup.store.serialising import from_json
from catchup.store.tool_calls import Risk, ToolCall
from catchup.writing.material import Passage

LONGEST_ARGUMENTS = 4000  # characters; nobody reads more than this before saying yes

Schema = dict[str, Any]


@dataclass(frozen=True)
class Result:
    text: str  # from a tool that changes or sends: a fixed sentence, with any detail in brackets
    passages: tuple[Passage, ...] = ()  # what an answer may cite
    page: str = ""  # where the app shows what was made

    @classmethod
    def of(cls, call: ToolCall) -> "Result":
        return from_json(cls, call.result) if call.result else cls("")


@dataclass(frozen=True)
class Tool:
    name: str  # one from an MCP server is SERVER.TOOL
    description: str
    risk: Risk
    schema: Schema  # JSON Schema
    run: Callable[..., Result]  # takes the arguments by name
    defaults: Callable[[], Mapping[str, Any]] = dict  # filled in before the user is asked, so that the yes is exact

    @property
    def parameters(self) -> dict[str, Schema]:
        given = self.schema.get("properties", {})
        return {name: schema if isinstance(schema, dict) else {} for name, schema in given.items()}

    def accepted(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments as the schema wants them. One with no name is the first parameter."""
        from jsonschema import Draft202012Validator, exceptions
        from referencing import Registry

        named = {name or next(iter(self.parameters), "argument"): value for name, value in arguments.items()}
        given = {**self.defaults(), **named}
        typed = {name: _typed(value, self.parameters.get(name, {})) for name, value in given.items()}
        if len(json.dumps(typed, ensure_ascii=False)) > LONGEST_ARGUMENTS:
            raise BadInput(f"The arguments of {self.name} may have {LONGEST_ARGUMENTS:,} characters at most.")
        try:
            # With an empty registry, a schema cannot have another one fetched.
            fault = exceptions.best_match(Draft202012Validator(self.schema, registry=Registry()).iter_errors(typed))
        except Exception as error:  # a server's schema can be wrong in any way
            raise BadInput(f"The schema of {self.name} cannot be used.") from error
        if fault:
            cause = "it is too long" if fault.validator == "maxLength" else fault.message[-200:]
            where = "".join(f"{part}: " for part in fault.path)
            raise BadInput(
                f"Bad arguments for {self.name}: {where}{cause}. It takes: {', '.join(self.parameters) or 'none'}."
            )
        return typed


def find_tool(tools: Mapping[str, Tool], name: str) -> Tool:
    if name not in tools:
        raise BadInput(f"There is no tool called “{name}”. The tools are: {', '.join(tools)}.")
    return tools[name]


def is_outside(tool: str) -> bool:
    return "." in tool


def takes(*required: str, **parameters: Schema) -> Schema:
    return {"type": "object", "properties": parameters, "required": list(required), "additionalProperties": False}


def text(description: str, longest: int) -> Schema:
    return {"type": "string", "description": description, "minLength": 1, "maxLength": longest}


def number(description: str) -> Schema:
    return {"type": "integer", "description": description, "minimum": 1, "maximum": 2**53}


def shown(value: object) -> str:
    """An argument as the user sees it before saying yes, with nothing in it left invisible."""
    written = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    hidden = ("Cc", "Cf", "Cs", "Co", "Zl", "Zp")
    return "".join(ascii(char)[1:-1] if unicodedata.category(char) in hidden else char for char in written)


def call_in_words(tool: str, arguments: Mapping[str, object]) -> str:
    return f"{shown(tool)}({', '.join(f'{shown(name)}: {shown(value)}' for name, value in arguments.items())})"


def _typed(value: Any, schema: Schema) -> Any:
    """Models write every value as text, whatever its type."""
    kinds = [option.get("type") for option in [schema, *schema.get("anyOf", [])] if isinstance(option, dict)]
    if "string" in kinds and type(value) in (int, float):
        return str(value)
    if "integer" in kinds and isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str) or "string" in kinds or not any(kinds):
        return value
    if (
        "integer" in kinds
        and (found := re.fullmatch(r"\D{0,10}?[#\[]?([0-9]{1,15})\]?\.?", value))
        and "-" not in value
    ):
        return int(found[1])
    try:
        read = json.loads(value.lower() if "boolean" in kinds else value, parse_constant=str)
    except (ValueError, RecursionError):
        return value
    return _typed(read, schema) if isinstance(read, float) else read
