"""The owner's password, which is kept only as a hash."""

import unicodedata

from werkzeug.security import check_password_hash, generate_password_hash

from catchup.app import App
from catchup.errors import BadInput
from catchup.text.plain import encodable

SHORTEST = 8


def password_hash(app: App) -> str | None:
    stored: str | None = app.store.preferences.get("password")
    return stored


def set_password(app: App, password: str) -> None:
    if len(password) < SHORTEST:
        raise BadInput(f"A password needs at least {SHORTEST} characters.")
    if encodable(password) != password:
        raise BadInput("The password is not UTF-8 text. Check the terminal's encoding.")
    app.store.preferences.set("password", generate_password_hash(_normal(password)))


def remove_password(app: App) -> None:
    app.store.preferences.set("password", None)


def is_password(app: App, attempt: str) -> bool:
    stored = password_hash(app)
    return stored is not None and check_password_hash(stored, _normal(attempt))


def _normal(password: str) -> str:
    """Keyboards differ in how they compose the same accented letter."""
    return unicodedata.normalize("NFC", password)
