"""Apps fetch an item once, and then ask only for what arrived since their last visit."""

from datetime import timedelta

import pytest

from catchup.app import App, work
from catchup.web import create_app
from tests.support.phone import ALL, READ, Phone
from tests.support.site import Item, Reply
from tests.sync.conftest import FERRY


@pytest.fixture
def now(clock):
    return lambda: int(clock().timestamp())


@pytest.fixture
def teaser(app, site, configure, clock):
    """An article that has arrived, and whose page has not been fetched."""
    feed = site.publish("Log", [Item("Ferries", "The harbour board voted…", clock())])
    paragraphs = "".join(f"<p>{line}</p>" for line in FERRY.splitlines())
    page = f"<html><title>Ferries</title><article><h1>Ferries</h1>{paragraphs}</article></html>"
    site.routes[feed.removeprefix(site.url) + "/0"] = Reply(page, headers={"Content-Type": "text/html"})
    configure(feeds=[feed], full_text="always")
    work.poll(app, everything=True)


def finish(app):
    work.extract(app)
    work.analyse(app)


def test_ot_is_the_time_of_arrival(phone, stock, clock, now):
    first = [Item("First", "The quay is closed.", clock())]
    stock({"Log": first})
    clock.advance(hours=2)
    between = now() - 3600
    stock({"Log": [*first, Item("Back-dated", "A buoy is adrift.", clock() - timedelta(days=2))]})
    assert phone.titles(ot=between) == ["Back-dated"]
    assert phone.titles(nt=between) == ["First"]
    assert phone.titles(ot=now() + 1) == []


def test_an_item_first_appears_whole_and_is_not_skipped(app, phone, teaser, clock, now):
    clock.advance(minutes=1)
    assert phone.ids() == phone.post("stream/items/contents", i=1).json["items"] == []
    work.extract(app)
    assert phone.ids() == []
    clock.advance(seconds=5)
    last_visit = now()
    work.analyse(app)
    clock.advance(days=1)
    [item] = phone.items(ot=last_visit)
    assert item["summary"]["content"].startswith("<blockquote>")
    assert "thirty apprentices" in item["summary"]["content"]
    assert phone.ids(ot=now() + 1) == []


def test_a_restart_remembers_what_was_held_back(app, home, phone, password, teaser, clock, now):
    clock.advance(minutes=1)
    assert phone.ids() == []
    finish(app)
    with App(home, clock) as restarted:
        assert Phone(create_app(restarted).test_client(), password).titles(ot=now()) == ["Ferries"]


def test_an_item_stamped_before_a_visit_and_stored_after_it_is_not_skipped(phone, stock, clock, now):
    assert phone.ids() == []
    last_visit = now()
    clock.advance(seconds=-2)
    stock({"Log": [Item("Late", "The quay is closed.")]})
    clock.advance(minutes=30)
    assert phone.titles(ot=last_visit) == ["Late"]


def test_a_page_that_fails_holds_nothing_back(app, phone, site, teaser):
    site.routes.update(dict.fromkeys(site.routes, Reply(status=503)))
    finish(app)
    assert phone.titles() == ["Ferries"]


def test_work_that_never_ends_holds_an_item_back_for_an_hour(phone, teaser, clock, now):
    clock.advance(minutes=59)
    assert phone.ids() == []
    clock.advance(minutes=1)
    assert phone.titles(ot=now()) == ["Ferries"]


def test_a_models_summary_is_waited_for(app, phone, teaser, model, configure):
    model.answer = FERRY.splitlines()[0]
    configure(llm=model.settings)
    finish(app)
    assert phone.ids() == []
    work.summarise(app)
    assert "Summary by scripted" in phone.items()[0]["summary"]["content"]


def test_a_slow_model_is_waited_for_ten_minutes(app, phone, teaser, model, configure, clock):
    configure(llm=model.settings)
    finish(app)
    clock.advance(minutes=9)
    assert phone.ids() == []
    clock.advance(minutes=1)
    assert phone.titles() == ["Ferries"]


def test_what_is_held_back_is_neither_counted_nor_marked_read(app, phone, teaser):
    assert phone.get("unread-count").json["max"] == 0
    phone.post("mark-all-as-read", s=ALL)
    finish(app)
    assert phone.get("unread-count").json["max"] == 1
    assert phone.titles(xt=READ) == ["Ferries"]
