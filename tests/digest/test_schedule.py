from datetime import UTC, datetime, timedelta

import pytest

from catchup.app import work
from catchup.app.daily import Daily, next_time
from catchup.app.digests import make_digest
from catchup.scheduler import Background
from tests.support.news import morning_news, notes
from tests.support.site import Item


@pytest.fixture
def tick(app, clock, stock):
    """Sets the clock, brings one new article, and returns whether the schedule then made a digest."""
    daily = Daily(app)

    def tick(moment):
        clock.now = datetime.fromisoformat(moment)
        stock({"Chatter": notes(clock(), 1, f"x{app.store.articles.last_id()}x")})
        before = app.store.digests.last_id()
        daily.tick()
        return app.store.digests.last_id() > before

    return tick


def test_the_server_refreshes_and_then_mails_the_digest(app, site, configure, clock, mailbox):
    feeds = [site.publish(outlet, items) for outlet, items in morning_news(clock()).items()]
    configure(feeds=feeds, digest={"at": "07:00", "deliver": mailbox.address})
    with Background(app):
        assert mailbox.arrived.wait(60)
    [message] = mailbox.messages
    assert message["Subject"] == "Digest for Tuesday, 10 March 2026"
    for kind in ("plain", "html"):
        content = message.get_body([kind]).get_content()
        assert "What the frost did to my beans" in content
        assert all(f"{feed}/0" in content for feed in feeds)


def test_once_a_day_at_its_time(tick):
    moments = ["10T06:59", "10T07:00", "10T07:01", "10T23:59", "11T00:01", "11T06:59", "11T07:00"]
    assert [tick(f"2026-03-{moment}Z") for moment in moments] == [False, True, False, False, False, False, True]


def test_the_day_that_has_25_hours(app, configure, stock, clock):
    configure(timezone="Europe/Berlin")
    published = {
        "Before": "2025-10-25T04:59Z",
        "Early": "2025-10-25T05:30Z",
        "First": "2025-10-26T02:30+02:00",
        "Second": "2025-10-26T02:30+01:00",
        "Late": "2025-10-26T05:30Z",
    }
    items = [Item(title, f"{title}word.", datetime.fromisoformat(moment)) for title, moment in published.items()]
    daily, made = Daily(app), []
    for moment in ("2025-10-25T05:00Z", "2025-10-26T05:00Z", "2025-10-26T05:59Z", "2025-10-26T06:00Z"):
        clock.now = datetime.fromisoformat(moment)
        stock({"Harbour Notes": [item for item in items if item.published <= clock()]})
        daily.tick()
        made.append(app.store.digests.last_id())
    assert made == [1, 1, 1, 2]
    assert {item.headline for item in app.store.digests.get(2).items} == {"Early", "First", "Second", "Late"}


@pytest.mark.parametrize(
    ("day", "expected"), [("2025-10-26", [True, False, False]), ("2026-03-29", [False, True, False])]
)
def test_a_time_that_the_clocks_repeat_or_skip_comes_once(tick, configure, day, expected):
    configure(timezone="Europe/Berlin", digest={"at": "02:30"})
    assert [tick(f"{day}T{hour}:30Z") for hour in ("00", "01", "02")] == expected


def test_waking_after_days_makes_one(tick):
    assert [tick(f"2026-03-{m}Z") for m in ("10T07:00", "15T10:00", "15T10:01")] == [True, True, False]


def test_an_evening_digest_that_was_slept_through_comes_in_the_morning(tick, configure):
    configure(digest={"at": "23:00"})
    assert [tick(f"2026-03-{m}Z") for m in ("10T20:00", "11T08:00", "11T08:01")] == [False, True, False]


def test_waking_just_before_the_next_one_makes_one_for_both(app, tick):
    assert [tick(f"2026-03-{m}Z") for m in ("10T07:00", "12T06:00", "12T07:00")] == [True, True, False]
    assert next_time(app) == datetime(2026, 3, 13, 7, tzinfo=UTC)


def test_a_clock_that_jumps_a_year_and_back_stops_nothing(tick):
    moments = ["2026-03-10T07:00Z", "2027-03-10T12:00Z", "2026-03-10T08:00Z", "2026-03-11T07:00Z"]
    assert [tick(moment) for moment in moments] == [True, True, False, True]


def test_moving_the_time_makes_no_second_digest(tick, configure):
    assert tick("2026-03-10T07:00Z")
    configure(digest={"at": "18:00"})
    assert [tick(f"2026-03-{m}Z") for m in ("10T12:00", "10T18:00", "11T18:00")] == [False, False, True]


def test_one_made_by_hand_is_not_sent_and_cancels_nothing(app, tick, configure, hook):
    target = hook()
    configure(digest={"deliver": target.address})
    tick("2026-03-10T06:00Z")
    assert make_digest(app)
    assert tick("2026-03-10T07:00Z")
    assert len(target.posts) == 1


def test_an_empty_day_sends_nothing(app, tick, configure, clock, hook):
    target = hook()
    configure(digest={"deliver": target.address})
    tick("2026-03-10T07:00Z")
    clock.advance(days=1)
    Daily(app).tick()
    assert [run.status for run in app.store.runs.recent()] == ["refused", "done"]
    assert len(target.posts) == 1


def minutes_until_made(app, clock, daily, most):
    for minute in range(most):
        daily.tick()
        if app.store.digests.last_id():
            return minute
        clock.advance(minutes=1)
    return None


def test_it_waits_for_the_analysis_of_what_the_refresh_brought(app, stock, site, clock):
    stock(morning_news(clock()))
    clock.advance(hours=1)
    site.publish("Touchline", notes(clock(), 1))
    daily = Daily(app)
    assert minutes_until_made(app, clock, daily, 3) is None
    work.analyse(app)
    daily.tick()
    assert "Noten0" in [item.headline for item in app.store.digests.get(1).items]


def test_offline_it_waits_half_an_hour_of_waking_time(app, stock, site, clock):
    stock(morning_news(clock()))
    site.close()
    clock.advance(hours=1)
    daily = Daily(app)
    assert minutes_until_made(app, clock, daily, 3) is None
    clock.advance(hours=2)
    assert minutes_until_made(app, clock, daily, 40) == 30


def test_offline_with_nothing_to_tell_the_day_stays_open(app, stock, site, clock):
    stock({"Chatter": notes(clock() - timedelta(days=20), 1)})
    site.close()
    clock.advance(hours=1)
    assert minutes_until_made(app, clock, Daily(app), 35) is None
    assert app.store.runs.recent() == []
