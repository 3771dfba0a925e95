import email
import email.policy
import socket
import threading

import pytest
from aiosmtpd.controller import Controller

from tests.support.site import Reply


class Mailbox:
    """A real SMTP server on loopback."""

    def __init__(self):
        self.messages = []
        self.arrived = threading.Event()
        self.answer = "250 OK"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.address = f"mailto://127.0.0.1:{self.port}?from=catchup@example.com&to=reader@example.com"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.answer.startswith("250"):
            self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            self.arrived.set()
        return self.answer


@pytest.fixture
def mailbox():
    mailbox = Mailbox()
    server = Controller(mailbox, "127.0.0.1", mailbox.port)
    server.start()
    yield mailbox
    server.stop()


@pytest.fixture
def hook(site):
    """Makes a JSON webhook, whose `posts` are the requests that it has had."""

    class Hook:
        def __init__(self, path="/s3cret-hook", status=200):
            self.address, self.status, self.posts = site.url.replace("http", "json") + path, status, []
            site.routes[path] = self._answer

        def _answer(self, request):
            self.posts.append(request)
            return Reply(status=self.status)

    return Hook
