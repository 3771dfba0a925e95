"""The same work by the `reader` library. Its pages are bare queries, with no HTTP or HTML, which favours it."""

import json
import random
import shutil
import subprocess
import sys
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from reader import make_reader

from benchmarks.archive import READ_SHARE
from benchmarks.daily import COMMON_WORD
from benchmarks.figures import Figures, disk, quick, slow
from benchmarks.intake import ARTICLES
from benchmarks.library import Library
from benchmarks.news import FEEDS, SENTENCES, News, Report
from benchmarks.servers import feed_urls, press
from catchup.clock import from_seconds

LARGEST = 100_000  # a million would take it about an hour to load
MEMORY = Path("/dev/shm")
BYTES_AN_ARTICLE = 30_000  # its database, its index and the feed files, with some to spare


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
        _build(library, folder)
    yield disk(folder)
    with make_reader(str(folder / "reader.db")) as reader:
        yield quick("unread page", lambda: list(reader.get_entries(read=False, limit=30)))
        yield quick("a feed's page", lambda: list(reader.get_entries(feed=_file_name(0), limit=30)))
        yield quick("search page, common word", lambda: list(reader.search_entries(COMMON_WORD, limit=20)), runs=3)


def _build(library: Library, folder: Path) -> None:
    """In memory, if there is room: it waits for the disk after each article that it marks or indexes."""
    has_room = MEMORY.is_dir() and shutil.disk_usage(MEMORY).free > BYTES_AN_ARTICLE * library.size
    unfinished = folder.with_name("unfinished-reader")
    shutil.rmtree(unfinished, ignore_errors=True)
    with TemporaryDirectory(dir=MEMORY if has_room else library.folder) as scratch:
        _fill(library, Path(scratch))
        shutil.copytree(scratch, unfinished, ignore=shutil.ignore_patterns("*.json"))
    unfinished.rename(folder)


def _fill(library: Library, folder: Path) -> None:
    """From JSON Feed files, which it reads fastest."""
    items: list[list[dict[str, str]]] = [[] for _ in range(FEEDS)]
    read, chance = [], random.Random(library.seed)
    for report in chain.from_iterable(library.news.days(range(library.size), SENTENCES)):
        items[report.feed].append(_item(report))
        if report.number >= len(library.recent) and chance.random() < READ_SHARE:
            read.append((_file_name(report.feed), report.url))
    with make_reader(str(folder / "reader.db"), feed_root=str(folder)) as reader:
        for feed, own in enumerate(items):
            document = {"version": "https://jsonfeed.org/version/1.1", "title": f"Outlet {feed}", "items": own}
            (folder / _file_name(feed)).write_text(json.dumps(document))
            reader.add_feed(_file_name(feed))
        reader.update_feeds()
        for entry in read:
            reader.mark_entry_as_read(entry)
        reader.update_search()
        assert reader.get_entry_counts().total == library.size


def _file_name(feed: int) -> str:
    return f"{feed}.json"


def _item(report: Report) -> dict[str, str]:
    date = from_seconds(report.date).isoformat()
    return {"id": report.url, "url": report.url, "title": report.title, "date_published": date, "summary": report.html}
