"""Logging in and out, and the one address that is open to all."""

from flask import Blueprint, current_app, render_template, request, session, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from catchup.app.owner import is_password, password_hash
from catchup.web.access import admit
from catchup.web.attempts import Attempts
from catchup.web.common import current, go, go_back
from catchup.web.i18n import _

blueprint = Blueprint("login", __name__)


@blueprint.record_once
def _count_attempts(state: BlueprintSetupState) -> None:
    state.app.extensions["attempts"] = Attempts(state.app.extensions["catchup"].clock)


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    return "ok\n", {"Content-Type": "text/plain"}


@blueprint.get("/login")
def form() -> ResponseReturnValue:
    return render_template("login.html") if password_hash(current()) else go_back()


@blueprint.post("/login")
def log_in() -> ResponseReturnValue:
    attempts: Attempts = current_app.extensions["attempts"]
    address = request.remote_addr or ""
    if not attempts.allow(address):
        return render_template("login.html", problem=_("Too many attempts. Wait ten minutes, then try again.")), 429
    if not is_password(current(), request.form.get("password", "")):
        return render_template("login.html", problem=_("That is not the password.")), 403
    attempts.succeeded(address)
    admit()
    return go_back()


@blueprint.post("/logout")
def log_out() -> ResponseReturnValue:
    session.clear()
    return go(url_for("login.form"))
