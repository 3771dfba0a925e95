"""Syncing with the real Newsboat."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest


@pytest.fixture
def newsboat(needs, server, password, tmp_path):
    """Runs Newsboat with these arguments, or presses keys in it."""
    needs(shutil.which("newsboat"), "Newsboat")
    (tmp_path / "urls").touch()
    (tmp_path / "config").write_text(
        f'urls-source feedhq\nfeedhq-url "{server}"\nfeedhq-login catchup\nfeedhq-password "{password}"\n'
        "feedhq-flag-star s\nfeedhq-show-special-feeds no\narticle-sort-order title\n"
    )

    def run(*words, keys=""):
        return subprocess.run(
            ["newsboat", "-C", "config", "-u", "urls", "-c", "cache.db", *words],
            cwd=tmp_path,
            env={"PATH": os.environ["PATH"], "HOME": str(tmp_path), "TERM": "xterm", "LANG": "C.UTF-8"},
            input=keys,
            capture_output=True,
            text=True,
            timeout=20,
            check=True,
        ).stdout.strip()

    return run


def test_articles_and_their_marks_reach_newsboat(app, newsboat, news, tmp_path):
    assert newsboat("-x", "reload", "print-unread") == "4 unread articles"
    with closing(sqlite3.connect(tmp_path / "cache.db")) as cache:
        contents = dict(cache.execute("select title, content from rss_item"))
    assert set(contents) == set(news)
    assert contents["Ferries"].startswith("<blockquote>")

    app.store.marks.set([news["Chess"].id, news["Beans"].id], read=True)
    assert newsboat("-x", "reload", "print-unread") == "2 unread articles"
    app.store.marks.set([news["Beans"].id], read=False)
    assert newsboat("-x", "reload", "print-unread") == "3 unread articles"


def test_marks_made_in_newsboat_reach_catchup(newsboat, news, marked):
    newsboat("-x", "reload")
    open_first_feed, star, back, mark_next_feed_read = "\n", "\x05s\n", "q", ":2\nA"
    newsboat(keys=f"{open_first_feed}{star}{back}{mark_next_feed_read}Q")
    assert marked("starred") == {"Beans"}
    assert marked("read") == {"Ferries", "Chess", "Tides"}
