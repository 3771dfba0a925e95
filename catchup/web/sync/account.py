"""Logging in with an app password, and the token that every other request carries."""

from flask import Response, current_app, request
from flask.typing import ResponseReturnValue

from catchup.app.sync import admits, token_for
from catchup.web.common import current
from catchup.web.sync.routing import Routes, plain

USER_NAME = "catchup"

blueprint = Routes("account", __name__)


def require_token() -> Response | None:
    if current_app.view_functions[request.endpoint or ""] is log_in or admits(current(), _given_token()):
        return None
    refusal = plain("Unauthorized", 401)
    refusal.headers["X-Reader-Google-Bad-Token"] = "true"  # tells the app to log in again
    return refusal


@blueprint.call("/accounts/ClientLogin")
def log_in() -> ResponseReturnValue:
    """There is one user, so `Email` may be anything."""
    token = token_for(request.values.get("Passwd", ""))
    if not admits(current(), token):
        return plain("Error=BadAuthentication\n", 401)
    fields = dict.fromkeys(("SID", "LSID", "Auth"), token)
    if request.values.get("output") == "json":
        return fields
    return plain("".join(f"{name}={value}\n" for name, value in fields.items()))


@blueprint.call("token")
def edit_token() -> Response:
    """Apps ask for this before they change anything, and send it back as `T`."""
    return plain(_given_token())


@blueprint.call("user-info")
def user_info() -> dict[str, str]:
    return {"userId": "1", "userName": USER_NAME, "userProfileId": "1", "userEmail": USER_NAME}


def _given_token() -> str:
    """The header wins, because as `T` FeedMe sends nothing and Reeder "x". Liferea fetches items with `T` alone."""
    header = request.headers.get("Authorization", "")
    return header.partition("auth=")[2].strip() or request.form.get("T", "")
