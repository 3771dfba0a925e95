"""Connecting a language model. A key belongs to the address that it was given for, and goes to no other."""

import hashlib
from datetime import timedelta
from typing import Any

from catchup.app import App
from catchup.errors import BadInput
from catchup.models import connect
from catchup.records import Selection
from catchup.settings.schema import LLM
from catchup.text.urls import is_web

OPENAI: str = LLM.model_fields["base_url"].default


def available_models(app: App, base_url: str, typed_key: str) -> list[str]:
    return connect.list_models(*_credentials(app, base_url, typed_key))


def connect_model(app: App, base_url: str, typed_key: str, model: str, daily_tokens: int | None) -> float:
    """Saves the choice if the model answers, and returns the seconds that it took."""
    if not model:
        raise BadInput("Choose a model first.")
    address, key = _credentials(app, base_url, typed_key)
    saved = app.settings.llm
    name = saved.model if saved and model == app.settings_file.written("llm.model") else model
    seconds = connect.try_model(LLM.model_validate({"model": name, "base_url": address, "api_key": key}))
    changes: dict[str, Any] = {"llm.base_url": base_url, "llm.model": model, "llm.daily_tokens": daily_tokens}
    if typed_key:
        # A name for each address: the new key cannot reach the old one, even between these two writes.
        secret = f"LLM_KEY_{hashlib.sha256(address.encode()).hexdigest()[:8].upper()}"
        changes["llm.api_key"] = app.settings_file.save_secret(secret, typed_key)
    elif not key:
        changes["llm.api_key"] = None
    app.settings_file.update(changes)
    app.store.notices.clear("model")
    app.work_wanted.set()
    return seconds


def articles_a_day(app: App) -> float:
    return app.store.articles.count(Selection(since=app.clock() - timedelta(days=7), muted=False)) / 7


def _credentials(app: App, base_url: str, typed_key: str) -> tuple[str, str | None]:
    if not (typed_key.isascii() and typed_key.isprintable()):
        raise BadInput("The key has characters that no key has. Paste it again.")
    saved = app.settings.llm
    if saved and base_url.rstrip("/") == (app.settings_file.written("llm.base_url") or OPENAI).rstrip("/"):
        return saved.base_url, typed_key or saved.api_key
    if not is_web(base_url) or "@" in base_url:
        raise BadInput("The address must be like http://localhost:11434/v1, with no name or password in it.")
    return base_url, typed_key or None
