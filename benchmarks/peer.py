"""The same work by the `reader` library. Its pages are bare queries, with no HTTP or HTML, which favours it."""

import random
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

from reader import make_reader

from benchmarks.archive import READ_SHARE
from benchmarks.daily import COMMON_WORD
from benchmarks.figures import Figures, disk, quick, slow
from benchmarks.intake import ARTICLES
from benchmarks.library import Library
from benchmarks.news import SENTENCES, News
from benchmarks.servers import feed_urls, press
from catchup.clock import from_seconds

LARGEST = 100_000  # a million would take it about an hour to load


def importing(news: News, scratch: Path, port: int) -> Figures:
    database = str(scratch / "reader.db")
    with make_reader(database) as reader:
        for url in feed_urls(port):
            reader.add_feed(url)

    def run(*arguments: str) -> None:
        subprocess.run([sys.executable, "-m", "reader", "--db", database, *arguments], check=True, capture_output=True)

    update = partial(run, "update", "--no-scheduled", "--workers", "16")
    with press(news.newest(ARTICLES), port):
        yield slow("first refresh of 500 feeds, searchable", lambda: (update(), run("search", "update")), runs=1)
        yield slow("unchanged refresh, whole command", update)
    with make_reader(database) as reader:
        assert reader.get_entry_counts().total == ARTICLES


def using(library: Library) -> Figures:
    if library.size > LARGEST:
        return
    folder = library.folder / "reader"
    if not folder.exists():
        _build(library, library.folder / "unfinished-reader").rename(folder)
    yield disk(folder)
    with make_reader(str(folder / "reader.db")) as reader:
        yield quick("unread page", lambda: list(reader.get_entries(read=False, limit=30)))
        yield quick("a feed's page", lambda: list(reader.get_entries(feed=feed_urls(library.port)[0], limit=30)))
        yield quick("search page, common word", lambda: list(reader.search_entries(COMMON_WORD, limit=20)), runs=3)


def _build(library: Library, folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    urls, chance = feed_urls(library.port), random.Random(library.seed)
    with make_reader(str(folder / "reader.db")) as reader:
        for url in urls:
            reader.add_feed(url)
        for reports in library.news.days(range(library.size), SENTENCES):
            for report in reports:
                entry = {"feed_url": urls[report.feed], "id": report.url, "link": report.url, "title": report.title}
                reader.add_entry(entry | {"published": from_seconds(report.date), "summary": report.html})
                if report.number >= len(library.recent) and chance.random() < READ_SHARE:
                    reader.mark_entry_as_read((urls[report.feed], report.url))
        reader.update_search()
    return folder
