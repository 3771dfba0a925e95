"""Only the owner gets in: the checks that every request passes, and the headers that every answer carries."""

import hashlib
import hmac
import secrets
from datetime import timedelta
from urllib.parse import urlsplit

from flask import Blueprint, Flask, current_app, request, session, url_for
from flask.sessions import SecureCookieSessionInterface
from werkzeug import Response
from werkzeug.exceptions import Forbidden, Unauthorized

from catchup.app import App
from catchup.app.owner import password_hash
from catchup.errors import BadInput
from catchup.text.urls import host_of, is_loopback
from catchup.web.common import current, go, here, is_htmx
from catchup.web.i18n import _

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; manifest-src 'self'; "
        "img-src 'self' https: http: data:; media-src https: http:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")
_BEFORE_LOGIN = ("login.form", "login.log_in")


class SelfGuarded(Blueprint):
    """A blueprint that checks its own credentials, and so gets neither the login nor the form token."""


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        public = urlsplit(current().settings.base_url or "")
        return public.scheme == "https" and (_hostname() == public.hostname or _is_proxied())


def install(web: Flask, app: App) -> None:
    if _is_exposed(app, web.config["HOST"]) and not password_hash(app):
        raise BadInput("Other machines could reach this server, so it needs a password. Run `catchup password` first.")
    web.secret_key = secret = app.store.preferences.secret("session_key")
    web.session_interface = _Sessions()
    web.config.update(
        # Browsers share cookies between ports, so two homes on one machine each need a name of their own.
        SESSION_COOKIE_NAME=f"catchup_{_digest(secret)[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=90),
    )
    web.before_request(_guard)
    web.after_request(_add_headers)
    web.add_template_global(form_token)


def form_token() -> str:
    if "token" not in session:
        session.permanent = True
        session["token"] = secrets.token_urlsafe(24)
    return str(session["token"])


def admit() -> None:
    """Makes this browser the owner's, until the password changes."""
    session.clear()
    session.permanent = True
    session["owner"] = _digest(password_hash(current()) or "")


def _guard() -> Response | None:
    if request.endpoint in ("login.health", "static"):
        return None
    stored = password_hash(current())
    if not stored:
        _require_this_machine()
    if isinstance(current_app.blueprints.get(request.blueprint or ""), SelfGuarded):
        return None
    if stored and session.get("owner") != _digest(stored) and request.endpoint not in _BEFORE_LOGIN:
        if request.path.startswith("/api/"):
            raise Unauthorized(_("Log in first."))
        return go(url_for("login.form", back=here() if request.method == "GET" and not is_htmx() else None))
    if request.method not in ("GET", "HEAD", "OPTIONS") and request.endpoint:
        _require_own_form()
    return None


def _require_this_machine() -> None:
    """Another site can point its own name at 127.0.0.1, and a proxy can pass the whole world on to it."""
    if _is_proxied() or not is_loopback(_hostname()) or _is_exposed(current(), current_app.config["HOST"]):
        raise Forbidden(_("CatchUp needs a password to answer at this address. Run “catchup password” to set one."))


def _require_own_form() -> None:
    expected, given = session.get("token", ""), request.form.get("token", "")
    from_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if from_elsewhere or not expected or not hmac.compare_digest(expected.encode(), given.encode()):
        raise Forbidden(_("This form has expired, or came from another site. Reload the page and try again."))


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _is_exposed(app: App, host: str) -> bool:
    base_url = app.settings.base_url
    return not is_loopback(host) or bool(base_url and not is_loopback(host_of(base_url)))


def _is_proxied() -> bool:
    return any(header in request.headers for header in _PROXY_HEADERS)


def _hostname() -> str:
    host = request.host.lower()
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
