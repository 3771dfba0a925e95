"""Letting phone and desktop apps in, and offering them articles."""

import hashlib
import re
import secrets
import unicodedata
from datetime import timedelta

from catchup.app import App
from catchup.clock import to_seconds
from catchup.errors import BadInput
from catchup.text.plain import one_line

LONGEST_NAME = 60
_LETTERS = "abcdefghjkmnpqrstuvwxyz"  # easy to type on a phone, and none looks like a digit
_USE_NOTED_EVERY = timedelta(minutes=1)


def new_password(app: App, name: str) -> str:
    """Twenty random letters are 90 bits, which need neither a slow hash nor a limit on guesses."""
    name = one_line(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadInput("Name the app or the device, in 60 characters at most.")
    password = "-".join("".join(secrets.choice(_LETTERS) for _ in range(5)) for _ in range(4))
    app.store.app_passwords.add(name, _digest(token_for(password)), app.clock())
    offer_articles(app)  # the whole library the first time, which spares the app's first request
    return password


def token_for(password: str) -> str:
    """What an app sends once it has logged in. It is hexadecimal, because a "=" breaks NetNewsWire's login."""
    return _digest(re.sub(r"\W", "", unicodedata.normalize("NFKC", password).lower()))


def admits(app: App, token: str) -> bool:
    found, now = app.store.app_passwords.find(_digest(token)), app.clock()
    if found and (not found.used or abs(now - found.used) >= _USE_NOTED_EVERY):
        app.store.app_passwords.note_use(found.id, now)
    return found is not None


def offer_articles(app: App) -> None:
    now, model_since = app.clock(), None
    if app.settings.llm:
        from catchup.app.summarising import RECENT

        model_since = now - RECENT
    app.store.sync.offer(to_seconds(now), model_since=to_seconds(model_since))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
