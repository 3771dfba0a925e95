import os
import socket
from contextlib import closing

import pytest

from tests.intake.support import rss
from tests.support.site import Reply, Site


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def serve(site, configure):
    """Subscribes to /feed, and returns a function that sets its items."""
    configure(feeds=[f"{site.url}/feed"])

    def serve(*items, **headers):
        site.routes["/feed"] = Reply(
            rss(*items), headers={key.replace("_", "-"): value for key, value in headers.items()}
        )

    return serve


@pytest.fixture
def other_host():
    """A second site, which goes by another name than the first."""
    with closing(Site("localhost")) as site:
        yield site


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]
