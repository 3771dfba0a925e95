"""What every view shares: the app, reading a request, and answering a form."""

import re
from urllib.parse import quote

from flask import current_app, flash, redirect, request
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from catchup.app import App
from catchup.errors import BadInput
from catchup.settings.reading import literal

_NUMBER = re.compile(r"[0-9]{1,18}")  # always fits SQLite's integers
_LOCAL_PATH = re.compile(r"/(?![/\\])[!-~]*")


def current() -> App:
    app: App = current_app.extensions["catchup"]
    return app


def is_htmx() -> bool:
    return "HX-Request" in request.headers


def as_number(text: str) -> int:
    if not _NUMBER.fullmatch(text):
        raise BadRequest(f"“{text[:40]}” is not a whole number that CatchUp can use.")
    return int(text)


def number(name: str) -> int | None:
    """A whole number from the address or the form, if one was given."""
    given = request.values.get(name)
    return as_number(given) if given else None


def typed(name: str) -> str:
    """A form's field, without stray spaces or the browser's carriage returns."""
    return request.form.get(name, "").replace("\r\n", "\n").strip()


def typed_setting(name: str, written: str | None = None) -> str:
    """A field that is bound for feeds.yaml, where ${NAME} would read the environment. One already there may stay."""
    text = typed(name)
    if literal(text) != text and text != written:
        raise BadInput("${NAME} can only be written in feeds.yaml itself, not in a form.")
    return text


def here() -> str:
    return request.full_path.removesuffix("?")


def public_address(path: str = "") -> str:
    """As other programs reach it."""
    return (current().settings.base_url or request.host_url).rstrip("/") + path


def attachment(content: str, media_type: str, name: str) -> Response:
    named = f"filename={name}" if quote(name) == name else f"filename*=UTF-8''{quote(name)}"
    return Response(content, mimetype=media_type, headers={"Content-Disposition": f"attachment; {named}"})


def go(address: str, message: str = "") -> Response:
    """Ends a form's request by loading a page, whether or not htmx sent it. The message is shown there."""
    if message:
        flash(message)
    return Response(status=204, headers={"HX-Redirect": address}) if is_htmx() else redirect(address, 303)


def go_back(message: str = "") -> Response:
    """Goes to the page that the form was on, or the one that it names in `then`, and never to another site."""
    back = request.values.get("then") or request.values.get("back", "")
    return go(back if _LOCAL_PATH.fullmatch(back) else "/", message)
