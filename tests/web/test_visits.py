"""Background work waits for pages, but never for long."""

import threading

from catchup import visits
from catchup.visits import Visits


def test_work_waits_until_the_page_is_made(monkeypatch):
    monkeypatch.setattr(visits, "LONGEST_WAIT", 60)
    pages = Visits()
    pages.begin()
    work = threading.Thread(target=pages.give_way)
    work.start()
    work.join(0.05)
    assert work.is_alive()
    pages.end()
    work.join(10)
    assert not work.is_alive()


def test_work_goes_on_beside_a_page_that_never_ends():
    pages = Visits()
    pages.begin()
    work = threading.Thread(target=lambda: [pages.give_way() for _ in range(10_000)], daemon=True)
    work.start()
    work.join(30)
    assert not work.is_alive()


def test_a_page_that_fails_ends_its_visit(app, client, monkeypatch):
    seen = []
    for name in ("begin", "end"):
        monkeypatch.setattr(app.visits, name, lambda name=name: seen.append(name))
    assert (client.get("/articles/999").status_code, seen) == (404, ["begin", "end"])
