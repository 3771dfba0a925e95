"""Five fictional outlets, served on loopback as real feeds and pages."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from email.utils import format_datetime
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, render_template_string
from ruamel.yaml import YAML
from werkzeug.serving import WSGIRequestHandler, make_server

HERE = Path(__file__).parent

BODY = """
{%- if article.picture %}<p><img src="/pictures/{{ article.picture }}.svg" alt=""></p>{% endif %}
{%- for paragraph in article.text.splitlines() %}<p>{{ paragraph }}</p>{% endfor %}"""
FEED = """<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0"><channel><title>{{ outlet.title }}</title>
{% for article in outlet.articles %}<item>
  <title>{{ article.title }}</title><link>/{{ name }}/{{ loop.index0 }}</link><author>{{ article.author }}</author>
  <pubDate>{{ published(article) }}</pubDate>
  <description>{{ article.text | truncate(110) if outlet.teasers else body(article) }}</description>
</item>{% endfor %}
</channel></rss>"""
PAGE = f"""<!doctype html><meta charset="utf-8"><title>{{{{ article.title }}}}</title>
<nav>{{{{ outlet.title }}}}</nav><article><h1>{{{{ article.title }}}}</h1>{BODY}</article>
<footer>A sample for CatchUp's demo. Every person, place and event here is invented.</footer>"""


class _Unlogged(WSGIRequestHandler):
    def log(self, *_: object) -> None:
        """The demo's terminal is for CatchUp's own messages."""


@contextmanager
def sample_feeds(now: datetime) -> Iterator[list[str]]:
    """Gives the feeds' addresses, which answer until the block ends."""
    outlets = {file.stem: YAML(typ="safe").load(file) for file in sorted(HERE.glob("outlets/*.yaml"))}
    server = make_server("127.0.0.1", 0, _site(outlets, now), threaded=True, request_handler=_Unlogged)
    threading.Thread(target=server.serve_forever, args=[0.05], name="sample feeds", daemon=True).start()
    try:
        yield [f"http://127.0.0.1:{server.port}/{name}.xml" for name in outlets]
    finally:
        server.shutdown()
        server.server_close()


def _site(outlets: dict[str, Any], now: datetime) -> Flask:
    site = Flask(__name__, static_folder=HERE / "pictures")

    @site.get("/<name>.xml")
    def feed(name: str) -> Response:
        xml = render_template_string(
            FEED,
            name=name,
            outlet=outlets.get(name) or abort(404),
            body=lambda article: render_template_string(BODY, article=article),
            published=lambda article: format_datetime(now - timedelta(hours=article["hours_ago"])),
        )
        return Response(xml, mimetype="application/rss+xml")

    @site.get("/<name>/<int:number>")
    def page(name: str, number: int) -> str:
        outlet = outlets.get(name) or abort(404)
        [article] = outlet["articles"][number : number + 1] or abort(404)
        return render_template_string(PAGE, outlet=outlet, article=article)

    return site
