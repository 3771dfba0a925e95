"""feeds.yaml as forms show it: as it was typed, so that no ${NAME} gives its value away."""

from typing import Any

from catchup.app import App
from catchup.settings.schema import LLM, Digest, Publish

_SHORTHANDS = {"llm": LLM.shorthand, "digest": Digest.shorthand, "publish": Publish.shorthand}


def written(app: App, dotted_key: str) -> Any:
    """A value such as `persona` or `digest.at`, or None."""
    name, _, key = dotted_key.partition(".")
    value = app.settings_file.reading().written.get(name)
    if not key or not value:
        return value
    return (value if isinstance(value, dict) else {_SHORTHANDS[name]: value}).get(key)
