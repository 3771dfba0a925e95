"""Polling the feeds, and storing what they bring."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from catchup.app import App, subscriptions
from catchup.app.rules import apply_rules, reapply_rules
from catchup.intake.arrivals import place, wants_page
from catchup.intake.dates import parse_date
from catchup.intake.failures import TurnedAway, Unreachable
from catchup.intake.identity import reconcile
from catchup.intake.parsing import ParsedFeed
from catchup.intake.polling import FEED_LIMITS, Answer, Failure, after_answer, after_failure, poll
from catchup.intake.rounds import Round
from catchup.records import Notice, Progress, no_progress
from catchup.store.arrivals import Arrival
from catchup.store.feeds import Feed
from catchup.text.urls import is_local

OFFLINE = "CatchUp cannot reach the internet, and will keep trying. To look around without it, run `catchup demo`."
WITNESSES = 3


@dataclass(slots=True)
class PollReport:
    polled: int = 0
    new: int = 0
    failures: list[Failure] = field(default_factory=list)
    offline: bool = False
    answered: set[str] = field(default_factory=set)  # hosts
    server_time: datetime | None = None

    @property
    def all_failed(self) -> bool:
        return 0 < self.polled == len(self.failures)


def poll_feeds(app: App, *, everything: bool, progress: Progress = no_progress) -> PollReport:
    """Polls the feeds that are due, or every one that may be asked."""
    feeds, now, report = subscriptions.listing(app), app.clock(), PollReport()
    reapply_rules(app)
    askable = [feed for feed in feeds if not feed.state.gone and not _waiting(feed, feed.state.held_until, now)]
    due = [feed for feed in askable if everything or not _waiting(feed, feed.state.due, now)]
    if due:
        _poll(app, due, report, progress)
        if _may_be_offline(report):
            _poll(app, _witnesses(askable, due), report, progress)
        _settle_unreachable(app, report)
        _purge(app, report.server_time)
    elif not askable:
        app.store.notices.clear("offline")
    return report


def _waiting(feed: Feed, until: int | None, now: datetime) -> bool:
    """A wait that began in the future was set by a clock that has since gone back, and is over."""
    return until is not None and (feed.state.checked or 0) - 60 <= now.timestamp() < until


def _poll(app: App, feeds: Sequence[Feed], report: PollReport, progress: Progress) -> None:
    total = report.polled + len(feeds)
    progress("Fetching feeds", report.polled, total)
    with closing(Round(feeds, poll, FEED_LIMITS).batches(app.stopping)) as batches:
        for batch in batches:
            _record(app, batch, report)
            progress("Fetching feeds", report.polled, total)


def _record(app: App, outcomes: Sequence[Answer | Failure], report: PollReport) -> None:
    report.polled += len(outcomes)
    report.failures += [outcome for outcome in outcomes if isinstance(outcome, Failure)]
    # Whose fault an unreachable feed is shows only at the end of the round.
    reached = [outcome for outcome in outcomes if not _is_unreachable(outcome)]
    report.answered |= {outcome.feed.host for outcome in reached}
    with app.store.database.write():
        for outcome in reached:
            _record_state(app, outcome)
        answers = [answer for answer in reached if isinstance(answer, Answer) and _is_current(app, answer.feed)]
        arrivals = [new for answer in answers if answer.parsed for new in _take_in(app, answer.feed, answer.parsed)]
        apply_rules(app, app.store.arrivals.add(arrivals, app.clock()))
    report.new += len(arrivals)
    if answers and not report.server_time:
        report.server_time = parse_date(answers[0].response.headers.get("Date"))


def _record_state(app: App, outcome: Answer | Failure) -> None:
    feed, shortest = outcome.feed, app.settings.refresh_minutes * 60
    if not _is_current(app, feed):
        return
    if isinstance(outcome, Failure):
        app.store.feeds.record(feed.id, after_failure(outcome, app.clock(), shortest))
        return
    app.store.feeds.record(feed.id, after_answer(outcome, app.clock(), shortest))
    if outcome.response.home != feed.location and outcome.response.status != 304:
        app.store.feeds.move(feed, outcome.response.home)


def _is_current(app: App, feed: Feed) -> bool:
    """False if its address was edited, or it was merged into another feed, while it was being fetched."""
    return app.store.feeds.address_of(feed.id) == feed.address


def _take_in(app: App, feed: Feed, parsed: ParsedFeed) -> list[Arrival]:
    """Stores the edits, and returns what is new."""
    stored, now, full_text = app.store.arrivals, app.clock(), feed.full_text or app.settings.full_text
    first_fetch = not stored.has_any(feed.id)
    changes = reconcile([] if first_fetch else stored.known(feed.id, parsed.entries), parsed.entries)
    app.store.feeds.describe(feed.id, parsed.title, parsed.site_url)
    for old, entry in changes.edited:
        reworded = (old.traits.title, old.traits.content) != (entry.traits.title, entry.traits.content)
        stored.edit(old.article_id, entry, page_due=now if reworded and wants_page(entry, full_text) else None)
    for old, entry in changes.edited + changes.relabelled:
        stored.remember(feed.id, old.article_id, entry)
    return place(feed.id, changes.new, now, first_fetch=first_fetch, full_text=full_text)


def _is_unreachable(outcome: Answer | Failure) -> bool:
    """A refusal on the owner's own network says nothing about the internet."""
    error = outcome.error if isinstance(outcome, Failure) else None
    return isinstance(error, Unreachable) and not (isinstance(error, TurnedAway) and is_local(outcome.feed.host))


def _may_be_offline(report: PollReport) -> bool:
    """Feeds on the owner's own network answer either way, so beside them it takes several silent hosts."""
    silent = {failure.feed.host for failure in report.failures if _is_unreachable(failure)}
    return all(map(is_local, report.answered)) and len(silent) >= (WITNESSES if report.answered else 1)


def _is_offline(report: PollReport) -> bool:
    """One site that refuses, with no other to compare it with, is more likely down than behind a firewall."""
    refusing = {failure.feed.host for failure in report.failures if isinstance(failure.error, TurnedAway)}
    lone_refusal = len(refusing) == 1 and all(failure.feed.host in refusing for failure in report.failures)
    return _may_be_offline(report) and not lone_refusal


def _witnesses(feeds: Sequence[Feed], asked: Sequence[Feed]) -> list[Feed]:
    """A few healthy feeds on other hosts, whose answer tells a dead site from a dead connection."""
    hosts = {feed.host for feed in asked}
    others = {feed.host: feed for feed in feeds if feed.host not in hosts and not feed.error}
    return sorted(others.values(), key=lambda feed: is_local(feed.host))[:WITNESSES]


def _settle_unreachable(app: App, report: PollReport) -> None:
    report.offline = _is_offline(report)
    if report.offline:
        app.store.notices.post(Notice("offline", OFFLINE, str(next(filter(_is_unreachable, report.failures)).error)))
        return
    with app.store.database.write():
        for failure in filter(_is_unreachable, report.failures):
            _record_state(app, failure)
    if report.answered:
        app.store.notices.clear("offline")


def _purge(app: App, server_time: datetime | None) -> None:
    """A server has to agree that the time has come, so a clock that jumps ahead deletes nothing."""
    if server_time and (days := app.settings.keep_days):
        before = min(app.clock(), server_time) - timedelta(days=days)
        while app.store.arrivals.purge(before) and not app.stopping.is_set():
            pass
