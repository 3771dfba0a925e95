"""The web app. Pages are rendered on the server, and each area is a module with a `blueprint`."""

from importlib import import_module

from flask import Flask

from catchup.app import App
from catchup.web import access, assets, errors, i18n, layout, visits

AREAS = (
    "login",
    "today",
    "lists",
    "reading",
    "marking",
    "search",
    "feeds",
    "settings",
    "rules",
    "model",
    "status",
    "ask",
    "write",
    "runs",
    "posts",
    "editor",
    "digests",
    "apps",
    "sync",
)
LARGEST_REQUEST = 16 * 1024 * 1024


def create_app(app: App, *, host: str = "127.0.0.1") -> Flask:
    """`host` is the address that the server will listen on, which decides whether a password is required."""
    web = Flask(__name__)
    web.config.update(MAX_CONTENT_LENGTH=LARGEST_REQUEST, HOST=host)
    web.extensions["catchup"] = app
    for part in (i18n, access, assets, layout, errors, visits):
        part.install(web, app)
    for area in AREAS:
        web.register_blueprint(import_module(f"catchup.web.{area}").blueprint)
    return web
