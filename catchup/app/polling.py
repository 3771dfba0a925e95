"""Polling the feeds, and storing what they bring."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from catchup.app import App, subscriptions
from catchup.app.rules import apply_rules, reapply_rules
from catchup.intake.arrivals import place, wants_page
from catchup.intake.dates import parse_date
from catchup.intake.failures import Unreachable
from catchup.intake.identity import reconcile
from catchup.intake.parsing import ParsedFeed
from catchup.intake.polling import FEED_LIMITS, Answer, Failure, after_answer, after_failure, poll
from catchup.intake.rounds import Round
from catchup.records import Notice, Progress, no_progress
from catchup.store.feeds import Feed
from catchup.text.urls import is_local

OFFLINE = "CatchUp cannot reach the internet, and will keep trying. To look around without it, run `catchup demo`."
WITNESSES = 3


@dataclass(slots=True)
class PollReport:
    polled: int = 0
    new: int = 0
    edited: int = 0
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
        if _looks_offline(report):
            _poll(app, _witnesses(askable, due), report, progress)
        _settle_unreachable(app, report)
        _purge(app, report.server_time)
    return report


def _waiting(feed: Feed, until: int | None, now: datetime) -> bool:
    """A wait that began in the future was set by a clock that has since gone back, and is over."""
    return until is not None and (feed.state.checked or 0) - 60 <= now.timestamp() < until


def _poll(app: App, feeds: Sequence[Feed], report: PollReport, progress: Progress) -> None:
    total = report.polled + len(feeds)
    progress("Fetching feeds", report.polled, total)
    with closing(Round(feeds, poll, FEED_LIMITS).batches(app.stopping)) as batches:
        for batch in batches:
            with app.store.database.write():
                for outcome in batch:
                    _record(app, outcome, report)
            progress("Fetching feeds", report.polled, total)


def _record(app: App, outcome: Answer | Failure, report: PollReport) -> None:
    report.polled += 1
    if isinstance(outcome, Failure):
        report.failures.append(outcome)
        if isinstance(outcome.error, Unreachable):
            return  # whose fault this is shows only at the end
        _record_failure(app, outcome)
    else:
        _record_answer(app, outcome, report)
    report.answered.add(outcome.feed.host)


def _record_failure(app: App, failure: Failure) -> None:
    if _is_current(app, failure.feed):
        app.store.feeds.record(failure.feed.id, after_failure(failure, app.clock(), app.settings.refresh_minutes * 60))


def _record_answer(app: App, answer: Answer, report: PollReport) -> None:
    feed, response = answer.feed, answer.response
    if not _is_current(app, feed):
        return
    if response.home != feed.location and response.status != 304:
        app.store.feeds.move(feed, response.home)
    if answer.parsed:
        _store(app, feed, answer.parsed, report)
    app.store.feeds.record(feed.id, after_answer(answer, app.clock(), app.settings.refresh_minutes * 60))
    report.server_time = report.server_time or parse_date(response.headers.get("Date"))


def _is_current(app: App, feed: Feed) -> bool:
    """False if its address was edited, or it was merged into another feed, while it was being fetched."""
    stored = app.store.feeds.get(feed.id)
    return stored is not None and stored.address == feed.address


def _store(app: App, feed: Feed, parsed: ParsedFeed, report: PollReport) -> None:
    arrivals, now, full_text = app.store.arrivals, app.clock(), feed.full_text or app.settings.full_text
    first_fetch = not arrivals.has_any(feed.id)
    changes = reconcile([] if first_fetch else arrivals.known(feed.id, parsed.entries), parsed.entries)
    app.store.feeds.describe(feed.id, parsed.title, parsed.site_url)
    for old, entry in changes.edited:
        reworded = (old.traits.title, old.traits.content) != (entry.traits.title, entry.traits.content)
        arrivals.edit(old, entry, page_due=now if reworded and wants_page(entry, full_text) else None)
    for old, entry in changes.edited + changes.relabelled:
        arrivals.remember(feed.id, old.article_id, entry)
    added = arrivals.add(feed.id, place(changes.new, now, first_fetch=first_fetch, full_text=full_text), now)
    apply_rules(app, added)
    report.new += len(added)
    report.edited += len(changes.edited)


def _unreachable(report: PollReport) -> list[Failure]:
    return [failure for failure in report.failures if isinstance(failure.error, Unreachable)]


def _looks_offline(report: PollReport) -> bool:
    """Feeds on the owner's own network answer either way, so beside them it takes several silent hosts."""
    silent = {failure.feed.host for failure in _unreachable(report)}
    return all(map(is_local, report.answered)) and len(silent) >= (WITNESSES if report.answered else 1)


def _witnesses(feeds: Sequence[Feed], asked: Sequence[Feed]) -> list[Feed]:
    """A few healthy feeds on other hosts, whose answer tells a dead site from a dead connection."""
    hosts = {feed.host for feed in asked}
    others = {feed.host: feed for feed in feeds if feed.host not in hosts and not feed.error}
    return sorted(others.values(), key=lambda feed: is_local(feed.host))[:WITNESSES]


def _settle_unreachable(app: App, report: PollReport) -> None:
    report.offline = _looks_offline(report)
    if report.offline:
        app.store.notices.post(Notice("offline", OFFLINE))
        return
    with app.store.database.write():
        for failure in _unreachable(report):
            _record_failure(app, failure)
    if report.answered:
        app.store.notices.clear("offline")


def _purge(app: App, server_time: datetime | None) -> None:
    """A server has to agree that the time has come, so a clock that jumps ahead deletes nothing."""
    if server_time and (days := app.settings.keep_days):
        before = min(app.clock(), server_time) - timedelta(days=days)
        while app.store.arrivals.purge(before) and not app.stopping.is_set():
            pass
