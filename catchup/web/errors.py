"""Failures as the user sees them: a message over the page they are on, a page of its own, or JSON."""

import sqlite3

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from catchup.app import App
from catchup.errors import BadInput, CatchUpError
from catchup.store.trouble import explained
from catchup.web.common import is_htmx
from catchup.web.i18n import _


def install(web: Flask, app: App) -> None:
    web.register_error_handler(CatchUpError, _explain_failure)
    web.register_error_handler(HTTPException, _explain_status)
    web.register_error_handler(sqlite3.Error, _explain_disk)
    web.register_error_handler(OSError, _explain_disk)


def _explain_disk(error: Exception) -> ResponseReturnValue:
    if (trouble := explained(error)) is error:
        raise error
    return _explain(str(trouble), 503)


def _explain_failure(error: CatchUpError) -> ResponseReturnValue:
    return _explain(str(error), 400 if isinstance(error, BadInput) else 409)


def _explain_status(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    ours = {
        404: _("There is nothing at this address. It may have been removed."),
        413: _("That is too large. A file may have 16 MB, and a form 500 KB."),
        500: _("Something went wrong in CatchUp. Try again; the server’s log has the details."),
    }
    return _explain(ours.get(status, error.description or error.name), status)


def _explain(message: str, status: int) -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        return {"error": message}, status
    if is_htmx():
        # The page stays as it is, so nothing that was typed is lost.
        over_the_page = {"HX-Retarget": "#toasts", "HX-Reswap": "innerHTML", "HX-Reselect": ".toast"}
        return render_template("parts/problem.html", message=message), status, over_the_page
    return render_template("error.html", message=message, status=status), status
