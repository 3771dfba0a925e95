"""Figures that need no library: a first import, pages during one, and a slow model kept busy."""

import time
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import quantiles

from benchmarks.figures import Figure, Figures, seconds, slow
from benchmarks.news import FEEDS, News
from benchmarks.program import Program, Server
from benchmarks.servers import MODEL_DELAY, press, slow_model
from catchup.app import App
from catchup.home import Home

ARTICLES = 30 * FEEDS
BROWSED = ("/", "/unread", "/search?q=people", "/all?folder=Folder+1", "/feeds")
WATCHED_SECONDS = 20  # of the analysis that follows an import
CONCURRENCIES = (1, 4, 16)
CALLS_A_SLOT = 6


def importing(news: News, scratch: Path, port: int) -> Figures:
    programs = [Program.subscribed(scratch / f"import-{n}", port) for n in range(4)]
    fresh, first = iter(programs), programs[0]
    with press(news.newest(ARTICLES), port):
        yield slow("first refresh of 500 feeds, searchable", lambda: next(fresh).run("refresh", "--fetch-only"))
        assert len(first.rows("articles", "--all")) == ARTICLES
        yield slow("unchanged refresh, whole command", partial(first.run, "refresh", "--fetch-only"), runs=5)
        yield from _browsing_an_import(next(fresh), port + 1)


def _browsing_an_import(program: Program, port: int) -> Figures:
    with program.serving(port) as server, App(Home(program.home)) as app:
        yield _browse(
            "pages while feeds are fetched, 95% under", server, lambda: app.store.articles.last_id() < ARTICLES
        )
        waiting, end = app.store.analyses.pending(), time.monotonic() + WATCHED_SECONDS
        yield _browse("pages while articles are analysed, 95% under", server, lambda: time.monotonic() < end)
        yield Figure(
            "articles analysed meanwhile", (waiting - app.store.analyses.pending()) / WATCHED_SECONDS, "a second"
        )


def _browse(name: str, server: Server, going_on: Callable[[], bool]) -> Figure:
    times, paths = [], cycle(BROWSED)
    while going_on():
        times.append(seconds(partial(server.get, next(paths))))
        time.sleep(0.05)
    return Figure(name, 1000 * quantiles(times, n=20, method="inclusive")[-1], "ms")


def summarising(news: News, scratch: Path, port: int) -> Figures:
    for concurrency in CONCURRENCIES:
        llm = {"base_url": f"http://127.0.0.1:{port + 2}/v1", "model": "slow", "concurrency": concurrency}
        program = Program.subscribed(scratch / f"model-{concurrency}", port, llm=llm)
        with press(news.newest(CALLS_A_SLOT * concurrency), port), slow_model(port + 2) as asked:
            program.run("refresh")
        written = sum(" stated in " in article["summary"] for article in program.rows("articles", "--all"))
        assert written > len(asked) / 2, "the model's summaries were not kept"
        rate = 60 * len(asked) / (asked[-1] + MODEL_DELAY - asked[0])
        yield Figure(f"checked summaries from a {MODEL_DELAY:g} s model, concurrency {concurrency}", rate, "a minute")
