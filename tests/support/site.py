"""A real web site on loopback."""

import threading
from dataclasses import dataclass, field
from datetime import datetime
from email.message import Message
from email.utils import format_datetime
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    method: str
    path: str
    headers: Message
    body: bytes


@dataclass
class Reply:
    body: bytes | str = b""
    status: int = 200
    headers: dict = field(default_factory=lambda: {"Content-Type": "application/xml"})


@dataclass
class Item:
    title: str
    text: str  # one paragraph a line
    published: datetime | None = None


class Site:
    """Answers from `routes`, whose values are a Reply or a function from Request to Reply."""

    def __init__(self, host="127.0.0.1"):
        self.routes = {}
        self.requests = []
        site = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                request = Request(self.command, self.path, self.headers, body)
                site.requests.append(request)
                route = site.routes.get(self.path, Reply(status=404))
                reply = route(request) if callable(route) else route
                content = reply.body.encode() if isinstance(reply.body, str) else reply.body
                self.send_response(reply.status)
                for name, value in {"Content-Length": str(len(content)), **reply.headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

            do_GET = do_POST = answer  # noqa: N815

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer((host, 0), Handler)
        self.url = f"http://{host}:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def publish(self, outlet, items):
        """Serves a full-text feed, and returns its address."""
        path = "/" + "-".join(outlet.lower().encode("punycode").decode().split())
        entries = "".join(_entry(item, f"{self.url}{path}/{number}") for number, item in enumerate(items))
        self.routes[path] = Reply(
            f'<rss version="2.0"><channel><title>{escape(outlet)}</title>{entries}</channel></rss>'
        )
        return self.url + path

    def close(self):
        self._server.shutdown()
        self._server.server_close()


def _entry(item, link):
    body = "".join(f"<p>{escape(line)}</p>" for line in item.text.strip().splitlines())
    date = f"<pubDate>{format_datetime(item.published)}</pubDate>" if item.published else ""
    head = f"<title>{escape(item.title)}</title><link>{link}</link>{date}"
    return f"<item>{head}<description>{escape(body)}</description></item>"
