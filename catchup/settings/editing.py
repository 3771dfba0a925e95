"""Changing the text of feeds.yaml while keeping the user's comments and layout."""

import io
import re
from collections.abc import Callable, Mapping
from datetime import time
from difflib import SequenceMatcher
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.scalarstring import DoubleQuotedScalarString
from ruamel.yaml.tokens import ScalarToken

from catchup.settings.reading import as_section

Document = dict[str, Any]
Change = Callable[[Document], None]


def edited(text: str, change: Change) -> str:
    """The change gets a mapping whose `feeds` is a list, whatever form the file has.

    ruamel.yaml ties a comment line to the value above it, so it would be deleted with that value, or end up on the
    wrong side of a new one. Such lines are therefore lifted out first, and put back above the lines that they led.
    """
    lines, remarks = _lift_remarks(text)
    yaml = _yaml_like(lines)
    loaded = yaml.load("\n".join(lines) + "\n")
    document = loaded if isinstance(loaded, dict) else CommentedMap(feeds=loaded)
    had_feeds = "feeds" in document and loaded is not None
    feeds = document.get("feeds") or []
    document["feeds"] = feeds.split() if isinstance(feeds, str) else feeds
    _drop_empty_items(document["feeds"])
    change(document)
    if "feeds" in document and not document["feeds"] and not had_feeds:
        del document["feeds"]
    stays_a_list = isinstance(loaded, list) and list(document) == ["feeds"] and document["feeds"]
    output = io.StringIO()
    yaml.dump(document["feeds"] if stays_a_list else document, output)
    new_lines = output.getvalue().removesuffix("\n").split("\n")
    ending = "\r\n" if "\r\n" in text else "\n"
    return "".join(line + ending for line in _restore_remarks(lines, remarks, new_lines))


def assign(document: Document, dotted_key: str, value: Any) -> None:
    """Sets `digest.at` and the like. None deletes the key, and with it a section that it leaves empty."""
    key, _, rest = dotted_key.partition(".")
    if rest:
        section = as_section(key, document.get(key) or {})
        assign(section, rest, value)
        value = section or None
    if value is None:
        document.pop(key, None)
    elif key in document or not isinstance(document, CommentedMap) or "feeds" not in document:
        document[key] = value if rest else _for_yaml(value)
    else:  # settings go above the long list of feeds
        document.insert(list(document).index("feeds"), key, value if rest else _for_yaml(value))


def _drop_empty_items(items: list[Any]) -> None:
    for index in reversed(range(len(items))):
        if items[index] in (None, ""):
            del items[index]


def _for_yaml(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _for_yaml(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list | tuple):
        return [_for_yaml(inner) for inner in value]
    value = f"{value:%H:%M}" if isinstance(value, time) else value
    # Older YAML readers take 7:30 for a number, and only double quotes can hold every character.
    needs_quotes = isinstance(value, str) and (re.match(r"\d+:\d", value) or not value.isprintable())
    return DoubleQuotedScalarString(value) if needs_quotes else value


def _yaml_like(lines: list[str]) -> YAML:
    """A reader and writer that indents as these lines do."""
    text = "\n".join(lines)
    dashes = re.search(r"^\w+:.*\n( *)- ", text, re.M)
    keys = re.search(r"^\w+:.*\n( +)\w+:", text, re.M)
    offset = 0 if re.match(r"(?:---\n)? *- ", text) else len(dashes[1]) if dashes else 2
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 100_000
    yaml.explicit_start = text.startswith("---")
    yaml.indent(mapping=len(keys[1]) if keys else 2, sequence=offset + 2, offset=offset)
    return yaml


def _lift_remarks(text: str) -> tuple[list[str], list[list[str]]]:
    """The lines with content, and the blank and comment lines above each of them and below the last."""
    text = re.sub(r"\r\n?", "\n", text)
    scalars = (token for token in YAML(typ="safe", pure=True).scan(text) if isinstance(token, ScalarToken))
    inside_values = {
        number
        for token in scalars
        for number in range(token.start_mark.line, token.end_mark.line + bool(token.end_mark.column))
    }
    lines: list[str] = []
    remarks: list[list[str]] = [[]]
    for number, line in enumerate(text.removesuffix("\n").split("\n") if text else []):
        if number not in inside_values and line.lstrip()[:1] in ("", "#"):
            remarks[-1].append(line)
        else:
            lines.append(line)
            remarks.append([])
    return lines, remarks


def _restore_remarks(old: list[str], remarks: list[list[str]], new: list[str]) -> list[str]:
    matcher = SequenceMatcher(None, [line.strip() for line in old], [line.strip() for line in new])
    # A comment at the top is about the whole file, and stays there.
    merged, remarks = list(remarks[0]), [[], *remarks[1:]]
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        above, lines = remarks[old_start:old_end], new[new_start:new_end]
        for index in range(max(len(above), len(lines))):
            merged += [*(above[index] if index < len(above) else []), *lines[index : index + 1]]
    return merged + remarks[-1]
