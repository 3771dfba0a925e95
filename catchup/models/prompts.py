"""Prompts are Jinja templates in templates/prompts/, which a home may override."""

import re
from collections.abc import Mapping
from pathlib import Path

import jinja2

from catchup.errors import BadInput

# A source must not be able to close its quotation, or to pose as a turn of the chat.
_MARKUP_FOR_MODELS = re.compile(r'"{3,}|<\|[^|>]*\|>|</?(?:think|s|start_of_turn|end_of_turn)>|\[/?INST\]')


class Prompts:
    def __init__(self, folders: list[Path]) -> None:
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(folders, encoding="utf-8-sig"),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.filters["quoted"] = quoted

    def render(self, name: str, values: Mapping[str, object]) -> str:
        try:
            return self._templates.get_template(f"{name}.md").render(values).strip()
        except Exception as error:  # the user's template may raise anything, or not be UTF-8
            raise BadInput(f"templates/prompts/{name}.md cannot be used: {error}") from error


def quoted(text: str) -> str:
    return f'"""\n{_MARKUP_FOR_MODELS.sub(" ", text).strip()}\n"""'
