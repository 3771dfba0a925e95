"""Why a feed or a page could not be had, each in a plain sentence that never holds its address."""

from catchup.errors import CatchUpError


class FetchFailed(CatchUpError):
    """The base of them all."""


class Unreachable(FetchFailed):
    """No server answered, which is also how being offline looks."""


class TurnedAway(Unreachable):
    """The connection was refused: by a server that is down, or by a firewall, which refuses them all."""


class NotAFeed(FetchFailed):
    """The address gave something, but no feed."""


class Refused(FetchFailed):
    """The server answered with an error status."""

    def __init__(self, status: int, retry_after: str | None) -> None:
        fallback = "The site has a fault of its own" if status >= 500 else "The site refused the request"
        super().__init__(f"{_STATUSES.get(status, fallback)} (HTTP {status}).")
        self.status = status
        self.retry_after = retry_after


_STATUSES = {
    401: "The site wants a user name and password, or does not accept those given",
    402: "The site wants payment",
    403: "The site does not let CatchUp in",
    404: "There is nothing at this address",
    410: "The site says that this is gone for good",
    429: "The site asks for fewer requests",
    451: "The site withholds this for legal reasons",
    503: "The site is busy or down for maintenance",
}
