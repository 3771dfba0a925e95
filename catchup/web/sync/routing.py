"""What every route of the API shares."""

from collections.abc import Callable
from typing import TypeVar

from flask import Response
from flask.typing import RouteCallable

from catchup.web.access import SelfGuarded

View = TypeVar("View", bound=RouteCallable)


class Routes(SelfGuarded):
    def call(self, path: str) -> Callable[[View], View]:
        """Apps differ in which method they use. A GET may change things, since no browser sends the token unasked."""
        return self.route(path if path.startswith("/") else f"/reader/api/0/{path}", methods=["GET", "POST"])


def plain(text: str, status: int = 200) -> Response:
    return Response(text, status, mimetype="text/plain")
