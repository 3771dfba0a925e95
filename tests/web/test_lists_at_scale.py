"""A page of a list costs the same in an archive of any size. The cost is counted in SQLite's steps, not in time."""

import pytest

from catchup.records import Selection

FEEDS = {1: "Busy", 2: "Busy", 3: "Caught up", 4: "Quiet"}


def grow(app, articles):
    with app.store.database.write() as db:
        db.conn.executemany("insert or ignore into feeds (id, url, title, folder) values (?, '', '', ?)", FEEDS.items())
        first = app.store.articles.last_id()
        rows = [(4 if n < 3 else 1 + n % 3, n, n % 3 == 2, n < 9) for n in range(first, first + articles)]
        sql = "insert into articles (feed_id, title, date, arrived, read, starred) values (?, '', ?, 0, ?, ?)"
        db.conn.executemany(sql, rows)


def steps(app, selection):
    taken = []
    with app.store.database.write() as db:
        db.conn.set_progress_handler(lambda: taken.append(1), 1)
        app.store.articles.newest(selection, 30)
        db.conn.set_progress_handler(None, 1)
    return len(taken)


@pytest.mark.parametrize("state", ["all", "unread", "starred"])
@pytest.mark.parametrize(
    "place", [{}, {"feed_id": 3}, {"folder": "Busy"}, {"folder": "Caught up"}, {"folder": "Quiet"}], ids=str
)
def test_a_list_does_not_scan_the_archive(app, state, place):
    selection = Selection(state, **place)
    grow(app, 300)
    in_a_small_library = steps(app, selection)
    grow(app, 3000)
    assert steps(app, selection) < 1.5 * in_a_small_library
