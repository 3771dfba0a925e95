"""Every released format opens whole. Each file holds the demo's news, after a little use."""

import shutil
from pathlib import Path

import pytest

from catchup.app import App, asking
from catchup.app.outputs.asking import exchange_json
from catchup.home import Home
from catchup.records import Selection

RELEASED = sorted(Path(__file__).with_name("formats").glob("*.db"))
SCHEMA = "select name, sql from sqlite_schema where name != '_sqlite_migrations' order by name"


@pytest.fixture(params=RELEASED, ids=lambda path: path.stem)
def old(request, home, configure, clock):
    shutil.copy(request.param, home.database)
    with App(home, clock) as app:
        yield app


def test_articles_and_marks_are_all_there(old):
    articles = old.store.articles.newest()
    assert len(articles) == 40
    assert all(a.summary and a.story and old.store.articles.body(a.id).text for a in articles)
    [starred] = old.store.articles.newest(Selection(state="starred"))
    assert starred.title == "Library lends its thousandth fishing rod"
    assert old.store.articles.count(Selection(state="read")) == 2
    assert (len(old.search.find("puffins")), len(old.search.find("灯台"))) == (2, 2)


def test_what_was_written_is_all_there(old):
    post = old.store.posts.get(1)
    assert post.body.endswith("I was in the gallery.")
    assert all(c.quote in old.store.articles.body(c.article_id).text for s in post.statements for c in s.citations)
    assert len(old.store.digests.get(1).items) == 12
    assert [memory.text for memory in old.store.memories.all()] == ["no sport"]
    assert "3,860" in exchange_json(old, asking.exchange(old, 3))["markdown"]


def test_a_run_that_was_waiting_can_go_on(old):
    assert old.runner.proceed(old.runner.get(4))
    assert old.runner.execute(4).status == "done"


def test_an_upgraded_database_has_the_shape_of_a_new_one(old, tmp_path):
    with App(Home(tmp_path / "new")) as new:
        assert list(map(tuple, old.store.database.read(SCHEMA))) == list(map(tuple, new.store.database.read(SCHEMA)))
