"""Figures of daily use, on a library of some size: the browser, an app, MCP and commands."""

import asyncio
import json
import time
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from mcp import Client, StdioServerParameters

from benchmarks.archive import arrival
from benchmarks.figures import Figure, Figures, disk, quick, seconds, slow
from benchmarks.library import Library
from benchmarks.news import Event, News
from benchmarks.program import Program, Server
from benchmarks.servers import MODEL_DELAY, press, slow_model
from catchup.app import App, sync, work
from catchup.home import Home

COMMON_WORD = "people"
FRESH_ARTICLES = 200
ITEMS = "/reader/api/0/stream/items"
STATE = "user/-/state/com.google"


def using(library: Library, scratch: Path) -> Figures:
    program, event = library.copy_to(scratch / "library"), library.top_event
    yield disk(Home(program.home).data)
    [article] = program.rows("search", event.topic, "--limit", "1")
    yield from _commands(program, event)
    with press(library.recent, library.port) as asked, program.serving(library.port + 1) as server:
        server.wait_until_idle()
        yield from _pages(server, event, article)
        yield from _syncing(program, server)
        yield slow(
            "unchanged refresh, in the server", partial(_refresh, program, server, server.form_token(), asked), 5
        )
        yield from _resting(server)
    yield from asyncio.run(_mcp(program, event))
    yield _analysing(program, News(library.seed + 1, int(time.time())))
    yield from _with_a_model(program, library, event, article)


def _commands(program: Program, event: Event) -> Figures:
    yield slow("catchup --help", partial(program.run, "--help"), runs=9)
    yield slow("catchup feeds", partial(program.run, "feeds"), runs=9)
    yield slow("catchup articles", partial(program.run, "articles"))
    yield slow("catchup search", partial(program.run, "search", COMMON_WORD))
    yield slow("catchup write", partial(program.run, "write", event.topic))
    yield slow("catchup ask", partial(program.run, "ask", _question(event)))
    yield slow("catchup digest", partial(program.run, "digest"), runs=1)  # a second one would have nothing to tell


def _pages(server: Server, event: Event, article: dict[str, Any]) -> Figures:
    for name, path in _paths(event, article).items():
        may_be_empty = path == "/starred" or "+feed:" in path  # at 1,000 articles, a feed has two
        assert "/articles/" in server.get(path) or may_be_empty, f"{path} shows no article"
        yield quick(name, partial(server.get, path))


def _paths(event: Event, article: dict[str, Any]) -> dict[str, str]:
    return {
        "unread page": "/unread",
        "a folder's page": "/unread?folder=Folder+1",
        "a feed's page": "/all?feed=1",
        "a tag's page": f"/all?tag={event.town}",
        "starred page": "/starred",
        "Today": "/",
        "a story": f"/all?story={article['story']}",
        "an article": f"/articles/{article['id']}",
        "search page, common word": f"/search?q={COMMON_WORD}&exact",
        "search page, common word, with meaning": f"/search?q={COMMON_WORD}",
        "search page, a name and two words, with meaning": f"/search?q={event.topic}",
        "search page, four common words, with meaning": "/search?q=new+world+government+work",
        "search page, only very common words, with meaning": "/search?q=to+be+or+not+to+be",
        "search page, a very common phrase": '/search?q="of+the"',
        "search page, a very common prefix": "/search?q=con*",
        "search page, common word, in one feed": f"/search?q={COMMON_WORD}+feed:1",
    }


def _syncing(program: Program, server: Server) -> Figures:
    with App(Home(program.home)) as app:
        token = sync.token_for(sync.new_password(app, "Benchmark"))
    server.browser.headers["Authorization"] = f"GoogleLogin auth={token}"
    unread = partial(server.get, f"{ITEMS}/ids?s={STATE}/reading-list&xt={STATE}/read&n=1000")
    ids = [item["id"] for item in json.loads(unread())["itemRefs"]]
    assert len(ids) == 1000
    yield quick("sync: 1,000 unread ids", unread)
    yield quick("sync: 100 articles", partial(server.post, f"{ITEMS}/contents", i=ids[:100]))
    yield quick("sync: unread counts", partial(server.get, "/reader/api/0/unread-count"))


def _refresh(program: Program, server: Server, token: str, asked: list[float]) -> None:
    asked.clear()
    server.post("/refresh", token=token)
    while not asked:
        time.sleep(0.005)
    with program.lock("polling").acquire(poll_interval=0.005):
        pass


def _resting(server: Server) -> Figures:
    server.wait_until_idle()
    before = sum(server.process.cpu_times()[:4])
    time.sleep(60)
    yield Figure("processor time in an idle minute", 1000 * (sum(server.process.cpu_times()[:4]) - before), "ms")
    yield Figure("memory, idle, after all of the above", server.megabytes(), "MB")


def _with_a_model(program: Program, library: Library, event: Event, article: dict[str, Any]) -> Figures:
    """The server takes in news and checks a model's summaries, until the day's tokens are spent."""
    model = library.port + 2
    llm = {"base_url": f"http://127.0.0.1:{model}/v1", "model": "slow", "concurrency": 8, "daily_tokens": 40_000}
    Program.subscribed(program.home, library.port, llm=llm)
    fresh = News(library.seed + 2, int(time.time())).newest(FRESH_ARTICLES)
    with press(fresh, library.port, edition=2), slow_model(model) as asked, program.serving(library.port + 1) as server:
        most = 0.0
        while not asked or time.perf_counter() < asked[-1] + 3 * MODEL_DELAY:
            most = max(most, server.megabytes())
            time.sleep(0.5)
        assert server.process.children(), "the entailment model was not used"
        yield Figure("memory while a model's sentences are checked", most, "MB")
        for path in _paths(event, article).values():
            server.get(path)
        server.wait_until_idle()
        yield Figure("memory, idle, after checking a model's sentences", server.megabytes(), "MB")


async def _mcp(program: Program, event: Event) -> list[Figure]:
    async def call(tool: str, arguments: dict[str, str]) -> float:
        start = time.perf_counter()
        assert not (await client.call_tool(tool, arguments)).is_error
        return 1000 * (time.perf_counter() - start)

    command, *arguments = program.command("mcp")
    async with Client(StdioServerParameters(command=command, args=arguments)) as client:
        return [
            Figure(f"MCP: {tool}", median([await call(tool, given) for _ in range(21)]), "ms")
            for tool, given in {"today": {}, "search": {"query": event.topic}}.items()
        ]


def _analysing(program: Program, news: News) -> Figure:
    """In this process, since no command does only this."""
    times = []
    with App(Home(program.home)) as app:
        for report in news.newest(51):
            [article_id] = app.store.arrivals.add([arrival(report)], app.clock())
            times.append(seconds(partial(work.analyse, app)))
            assert app.store.articles.get(article_id).summary
    return Figure("analysing one new article", 1000 * median(times), "ms")


def _question(event: Event) -> str:
    return f"What did {event.person} say about the {event.subjects[0]}?"
