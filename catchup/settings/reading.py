"""From the bytes of feeds.yaml to Settings, or to an error that gives the line and the cause."""

import re
from codecs import BOM_UTF8
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML, MappingNode, ScalarNode
from ruamel.yaml.error import YAMLError
from ruamel.yaml.reader import ReaderError

from catchup.errors import BadInput
from catchup.settings.schema import LLM, Digest, Embeddings, Publish, Section, Settings
from catchup.text.urls import masked

MAX_BYTES = 2_000_000
MAX_VALUES = 200_000  # once aliases are followed
MAX_DEPTH = 20

Where = tuple[str | int, ...]
T = TypeVar("T")

_VARIABLE = re.compile(r"(?<!\$)\$(\$*+)\{([A-Za-z_]\w*)\}")
_SECTIONS: dict[str, type[Section]] = {"llm": LLM, "embeddings": Embeddings, "digest": Digest, "publish": Publish}
_NO_BREAK_SPACE = b"\xc2\xa0"
_LAYOUT = re.compile(rb"^(?:[-\t ]|\xc2\xa0)*+(?:\w+:(?:[\t ]|\xc2\xa0)+)?")
_BARE_ADDRESS = re.compile(rb"\s*[\w<]\S*(?<!:)\s*(?:\s#|$)")
_EXPECTED = {
    "missing": "is missing",
    "string_type": "should be one piece of text",
    "tuple_type": "should be a list, with a dash before each item",
    "dict_type": "should be lines of `name: value`",
    "model_type": "should be lines of `key: value`, with a space after each colon",
    "int_parsing": "should be a whole number",
    "float_parsing": "should be a number",
}


class Mistake(BadInput):
    def __init__(self, line: int | None, cause: str) -> None:
        self.cause = cause if cause.endswith("?") else f"{cause}."
        super().__init__(f"feeds.yaml{f', line {line}' if line else ''}: {self.cause}")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Reading:
    settings: Settings
    written: dict[str, Any]  # every value as the text that was typed, with ${NAME} unexpanded


def read_settings(content: bytes, variables: Mapping[str, str | None]) -> Reading:
    outline = _Outline(tidied(content))
    try:
        return Reading(Settings.model_validate(outline.expanded(outline.written, (), variables)), outline.written)
    except ValidationError as error:
        where, cause = _explain(error.errors()[0])
        keys = ".".join(masked(part) for part in where if isinstance(part, str))
        if variable := outline.variable_at(where):  # its value may be a secret
            cause = re.sub("(?s)“.*”", variable, cause)
        raise Mistake(outline.line_of(where), f"{keys}: {cause}") from None


def as_section(name: str, given: Any) -> dict[str, Any]:
    """`llm: small` stands for `llm: {model: small}`."""
    return given if isinstance(given, dict) else {str(_SECTIONS[name].shorthand): given}


def tidied(content: bytes) -> bytes:
    """Makes YAML of what is clear but is not YAML: tabs, pasted spaces and code fences, a list without dashes."""
    if len(content) > MAX_BYTES:
        raise Mistake(None, f"the file is larger than the limit of {MAX_BYTES // 1_000_000} MB")
    lines = [_tidy_line(line) for line in content.removeprefix(BOM_UTF8).splitlines(keepends=True)]
    significant = {line for line in lines if line.strip()[:1] not in (b"", b"#")}
    if all(map(_BARE_ADDRESS.match, significant)):
        lines = [b"- " + line.lstrip() if line in significant else line for line in lines]
    return b"".join(lines)


def _tidy_line(line: bytes) -> bytes:
    if line.startswith(b"```"):
        return b"# " + line
    return _LAYOUT.sub(lambda lead: lead[0].replace(_NO_BREAK_SPACE, b" ").replace(b"\t", b"  "), line, count=1)


def literal(text: str) -> str:
    """Text from elsewhere, written so that nothing in it is taken for a ${NAME}."""
    return _VARIABLE.sub(lambda found: f"${found[0]}", text)


def variables_in(content: bytes) -> set[str]:
    return {name for _, name in _VARIABLE.findall(content.decode(errors="replace"))}


class _Outline:
    """The file as plain values, and the line that each is on. YAML's own types would turn a title 1.10 into 1.1."""

    def __init__(self, content: bytes) -> None:
        self._lines: dict[Where, int] = {}
        self._variables: dict[Where, str] = {}
        root = _compose(content)
        if isinstance(root, MappingNode):
            self.written: dict[str, Any] = self._plain(root, ())
        else:
            self.written = {"feeds": self._plain(root, ("feeds",))} if root else {}
        feeds = self.written.get("feeds") or []
        self.written["feeds"] = feeds.split() if isinstance(feeds, str) else feeds

    def line_of(self, where: Where) -> int | None:
        return _nearest(self._lines, where)

    def variable_at(self, where: Where) -> str | None:
        return _nearest(self._variables, where)

    def expanded(self, value: Any, where: Where, variables: Mapping[str, str | None]) -> Any:
        def substitute(found: re.Match[str]) -> str:
            if found[1]:
                return found[0][1:]
            if (text := variables.get(found[2])) is None:
                raise Mistake(self.line_of(where), f"{found[2]} is not set in the environment or in data/secrets.env")
            self._variables[where] = found[0]
            return text

        if isinstance(value, dict):
            return {key: self.expanded(inner, (*where, key), variables) for key, inner in value.items()}
        if isinstance(value, list):
            return [self.expanded(inner, (*where, index), variables) for index, inner in enumerate(value)]
        return value and _VARIABLE.sub(substitute, value)

    def _plain(self, node: Any, where: Where) -> Any:
        self._lines.setdefault(where, node.start_mark.line + 1)
        if len(self._lines) > MAX_VALUES or len(where) > MAX_DEPTH:
            raise Mistake(node.start_mark.line + 1, "this repeats or nests past the limit")
        if isinstance(node, ScalarNode):
            return None if _is_empty(node) else node.value
        if isinstance(node, MappingNode):
            return self._mapping(node, where)
        items = [item for item in node.value if not _is_empty(item)]
        return [self._plain(item, (*where, index)) for index, item in enumerate(items)]

    def _mapping(self, node: MappingNode, where: Where) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, ScalarNode):
                raise Mistake(line, "a value with brackets or braces in it needs quotation marks")
            if key.value in mapping:
                raise Mistake(line, f"“{key.value}” is already given on line {self._lines[*where, key.value]}")
            self._lines[*where, key.value] = line
            mapping[key.value] = self._plain(value, (*where, key.value))
        return mapping.pop("<<") | mapping if isinstance(mapping.get("<<"), dict) else mapping


def _nearest(known: Mapping[Where, T], where: Where) -> T | None:
    return next(filter(None, (known.get(where[:length]) for length in range(len(where), 0, -1))), None)


def _is_empty(node: Any) -> bool:
    return isinstance(node, ScalarNode) and (node.value == "" or str(node.tag).endswith(":null"))


def _compose(content: bytes) -> Any:
    yaml = YAML(typ="safe", pure=True)
    yaml.max_depth = MAX_DEPTH
    try:
        return yaml.compose(content)
    except ReaderError as error:
        raise Mistake(
            content.count(b"\n", 0, error.position) + 1, "this is not UTF-8 text; save the file as UTF-8"
        ) from None
    except YAMLError as error:
        raise _syntax_mistake(error) from None


def _syntax_mistake(error: Any) -> Mistake:
    """The parser's own message quotes the line, which may hold a secret."""
    unclosed = error.context_mark and re.search("quoted|flow|simple key", error.context or "")
    line = (error.context_mark if unclosed else error.problem_mark).line + 1
    if "'\\t'" in error.problem:
        return Mistake(line, "YAML does not allow a tab here; use spaces")
    advice = "Check the indentation and the space after each colon, and quote a value with “: ”, “{” or “[” in it"
    return Mistake(line, f"this is not valid YAML ({error.problem}). {advice}")


def _explain(error: ErrorDetails) -> tuple[Where, str]:
    if error["type"] == "unknown_key":
        return (*error["loc"], error["ctx"]["key"]), error["msg"]
    cause = _EXPECTED.get(error["type"], error["msg"])
    return error["loc"], cause.removeprefix("Value error, ").removeprefix("Input ")
