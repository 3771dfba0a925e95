from datetime import UTC, datetime, timedelta

import pytest

from catchup.app import subscriptions
from catchup.intake import polling
from tests.intake.support import PROSE, articles, item, only_feed, poll, redirect, rss, titles
from tests.support.site import Reply


def found(app, word):
    return [hit.article.title for hit in app.search.find(word, exact=True)]


def test_a_first_import_leaves_only_the_last_week_unread(app, serve, clock):
    old = [item(f"Day {days}", date=clock() - timedelta(days=days)) for days in (30, 1, 8, 6)]
    serve(*old)
    poll(app)
    serve(*old, item("Late", date=clock() - timedelta(days=90)))
    poll(app)
    assert [article.title for article in articles(app) if not article.read] == ["Day 1", "Day 6", "Late"]
    assert found(app, "30") == ["Day 30"]


def test_an_edit_keeps_the_marks_and_updates_the_index(app, serve):
    serve(item("Pier shut", "Rot was found.", link="/1"))
    poll(app)
    app.store.marks.set([1], read=True, starred=True)
    serve(item("Pier open", "Repairs are done.", link="/1"))
    poll(app)
    assert [(a.id, a.title, a.read, a.starred) for a in articles(app)] == [(1, "Pier open", True, True)]
    assert (found(app, "rot"), found(app, "repairs")) == ([], ["Pier open"])


def test_an_unchanged_body_is_not_parsed_again(app, serve, monkeypatch):
    serve(item("Tides"))
    poll(app)
    monkeypatch.delattr(polling, "parse_feed")
    assert poll(app).failures == []


def test_a_broken_answer_does_not_hide_the_next_good_one(app, site, serve):
    site.routes["/feed"] = Reply("Back soon", headers={"ETag": '"1"'})
    poll(app)
    serve(item("Tides"), ETag='"1"')
    poll(app)
    assert (site.requests[1].headers["If-None-Match"], titles(app), only_feed(app).error) == (None, ["Tides"], None)


@pytest.mark.parametrize(
    ("gap", "cache", "wait"),
    [
        (timedelta(minutes=10), "", timedelta(minutes=30)),
        (timedelta(days=1), "", timedelta(hours=3)),
        (timedelta(days=60), "", timedelta(hours=6)),
        (timedelta(minutes=10), "public, max-age=7200", timedelta(hours=2)),
        (timedelta(minutes=10), "max-age=31536000", timedelta(days=1)),
    ],
)
def test_the_interval_follows_the_posts_and_cache_control(gap, cache, wait, app, serve, clock):
    serve(*(item(f"Post {n}", date=clock() - n * gap) for n in range(1, 13)), Cache_Control=cache)
    poll(app)
    clock.now += wait - timedelta(seconds=1)
    assert poll(app, everything=False).polled == 0
    clock.advance(seconds=1)
    assert poll(app, everything=False).polled == 1


def test_failures_back_off_and_success_starts_afresh(app, serve, clock):
    hours = []
    for attempt in range(9):
        if attempt == 8:
            serve(item("Tides"))
        poll(app, everything=False)
        hours.append((only_feed(app).due - clock()) / timedelta(hours=1))
        clock.now = only_feed(app).due
    assert hours == [0.5, 1, 2, 4, 8, 16, 24, 24, 0.5]


def test_a_clock_that_goes_back_strands_no_feed(app, site, serve, clock):
    site.routes["/feed"] = Reply(status=429, headers={"Retry-After": "3600"})
    poll(app)
    serve(item("Tides"))
    clock.advance(days=-400)
    assert poll(app, everything=False).new == 1


def test_retention_spares_the_starred_and_cited_and_nothing_comes_back(app, serve, clock, configure):
    posts = [item(title) for title in ("Cited", "Starred", "Plain")]
    serve(*posts)
    poll(app)
    clock.advance(days=40)
    poll(app)
    assert len(titles(app)) == 3
    with app.store.database.write() as db:
        db.execute("update articles set starred = title = 'Starred', cited = title = 'Cited'")
    configure(keep_days=30)
    poll(app)
    serve(item("Fresh"), *posts[:2], item("Plain", "An edit."))
    poll(app)
    assert (titles(app), found(app, "plain")) == (["Fresh", "Cited", "Starred"], [])


def test_a_clock_that_jumps_ahead_deletes_nothing(app, serve, clock, configure):
    configure(keep_days=30)
    clock.now = datetime.now(UTC)
    serve(item("Tides"))
    poll(app)
    clock.advance(days=4000)
    poll(app)
    assert titles(app) == ["Tides"]


@pytest.mark.parametrize("listed", [["old"], ["new"], ["old", "new"], ["new", "old"]])
def test_a_feed_that_moved_is_one_feed_by_either_address(listed, app, site, configure):
    site.routes["/old"] = site.routes["/new"] = Reply(rss(item("Tides")))
    configure(feeds=[f"{site.url}/old"])
    poll(app)
    site.routes["/old"] = redirect(308, "/new")
    poll(app)
    configure(feeds=[f"{site.url}/{path}" for path in listed])
    poll(app)
    assert (only_feed(app).id, only_feed(app).url, titles(app)) == (1, f"{site.url}/new", ["Tides"])


@pytest.mark.parametrize("listed", [["old", "new"], ["new", "old"]])
def test_two_addresses_that_turn_out_to_be_one_feed_are_merged(listed, app, site, configure):
    site.routes.update({"/old": redirect(301, "/new"), "/new": Reply(rss(item("Tides")))})
    configure(feeds=[f"{site.url}/{path}" for path in listed])
    for _ in range(2):
        poll(app)
        assert (only_feed(app).id, titles(app)) == (1, ["Tides"])


def test_a_new_token_is_the_same_feed_and_a_gone_feed_can_be_added_again(app, site, configure):
    site.routes.update({"/feed?token=a": Reply(rss(item("Tides"))), "/feed?token=b": Reply(status=410)})
    for token in "ab":
        configure(feeds=[f"{site.url}/feed?token={token}"])
        poll(app)
    assert (only_feed(app).id, poll(app).polled) == (1, 0)
    subscriptions.remove(app, 1)
    site.routes["/feed?token=b"] = site.routes["/feed?token=a"]
    subscriptions.add(app, f"{site.url}/feed?token=b")
    assert (poll(app).polled, titles(app)) == (1, ["Tides"])


def test_a_large_import_goes_through_worker_processes(app, site, configure):
    feed = rss(*(item(f"Post {number}", " ".join(PROSE * 5)) for number in range(40)))
    site.routes.update(
        {f"/{number}": Reply(feed) for number in range(8)} | {"/page": Reply("<html>" + " " * 300_000 + "x")}
    )
    configure(feeds=[site.url + path for path in site.routes])
    report = poll(app)
    assert (report.new, [str(failure.error) for failure in report.failures]) == (
        320,
        ["This address gives a web page, not a feed."],
    )


def test_refresh_fails_only_when_every_feed_does(catchup, site, serve, configure, closed_port):
    configure(feeds=[f"{site.url}/feed", f"http://127.0.0.1:{closed_port}/"])
    failed = catchup("refresh", "--fetch-only")
    assert failed.exit_code == 1
    assert "does not accept connections" in failed.stderr
    serve(item("Tides"))
    result = catchup("refresh", "--fetch-only", "--json")
    assert (result.exit_code, result.rows) == (0, [{"feeds": 2, "failed": 1, "new": 1}])
