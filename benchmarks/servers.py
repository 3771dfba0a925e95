"""What CatchUp talks to, all on loopback: the outlets' feeds, and a slow language model."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from email.utils import formatdate

from aiohttp import web

from benchmarks.news import FEEDS, Report

HOSTS = [f"127.0.0.{2 + n}" for n in range(250)]  # CatchUp is polite to each host, as it would be on the internet
FEED_DELAY = 0.1
MODEL_DELAY = 2.0


def feed_urls(port: int) -> list[str]:
    return [f"http://{HOSTS[feed % len(HOSTS)]}:{port}/{feed}" for feed in range(FEEDS)]


@contextmanager
def press(reports: Iterable[Report], port: int, edition: int = 1) -> Iterator[list[float]]:
    """Serves the reports at `feed_urls`, with the edition as their ETag. Gives the times of the requests so far."""
    items: list[list[str]] = [[] for _ in range(FEEDS)]
    for report in reports:
        items[report.feed].append(_item(report))
    channels = [f"<channel><title>Outlet {feed}</title>{''.join(own)}</channel>" for feed, own in enumerate(items)]
    feeds = [f'<?xml version="1.0" encoding="utf-8"?><rss version="2.0">{each}</rss>'.encode() for each in channels]
    asked: list[float] = []
    etag = f'"{edition}"'

    async def answer(request: web.BaseRequest) -> web.Response:
        asked.append(time.perf_counter())
        await asyncio.sleep(FEED_DELAY)
        if request.headers.get("If-None-Match") == etag:
            return web.Response(status=304)
        return web.Response(body=feeds[int(request.path[1:])], headers={"ETag": etag}, content_type="application/xml")

    with _serving(answer, HOSTS, port):
        yield asked


@contextmanager
def slow_model(port: int) -> Iterator[list[float]]:
    """Summarises an article by rewording its lead, after a delay. Gives the times of the requests so far."""
    asked: list[float] = []

    async def answer(request: web.BaseRequest) -> web.Response:
        asked.append(time.perf_counter())
        prompt = (await request.json())["messages"][0]["content"]
        lead = next((line for line in prompt.splitlines() if " said in " in line), "").partition(".")[0]
        await asyncio.sleep(MODEL_DELAY)
        message = {"content": f"{lead.replace(' said in ', ' stated in ')}."}
        return web.json_response({"choices": [{"message": message, "finish_reason": "stop"}]})

    with _serving(answer, ["127.0.0.1"], port):
        yield asked


def _item(report: Report) -> str:
    return (
        f"<item><guid>{report.url}</guid><link>{report.url}</link><title>{report.title}</title>"
        f"<pubDate>{formatdate(report.date, usegmt=True)}</pubDate>"
        f"<description><![CDATA[{report.html}]]></description></item>"
    )


@contextmanager
def _serving(
    answer: Callable[[web.BaseRequest], Awaitable[web.Response]], hosts: Sequence[str], port: int
) -> Iterator[None]:
    async def start() -> web.ServerRunner:
        runner = web.ServerRunner(web.Server(answer, access_log=None))
        await runner.setup()
        for host in hosts:
            await web.TCPSite(runner, host, port).start()
        return runner

    with asyncio.Runner() as running:
        server, loop = running.run(start()), running.get_loop()
        thread = threading.Thread(target=loop.run_forever)
        thread.start()
        try:
            yield
        finally:
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            running.run(server.cleanup())
