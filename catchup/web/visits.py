"""Telling background work when a page is being made."""

from flask import Flask, g, request

from catchup.app import App


def install(web: Flask, app: App) -> None:
    @web.before_request
    def begin() -> None:
        # Other requests write, and would wait for the transaction of the very work that waits for them.
        if request.method == "GET":
            app.visits.begin()
            g.is_a_visit = True

    @web.teardown_request
    def end(_: BaseException | None) -> None:
        if g.pop("is_a_visit", False):
            app.visits.end()
