"""The daily digest: when it is due, and what it waits for."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from catchup.app import App, digests, work
from catchup.clock import last_occurrence
from catchup.errors import CatchUpError
from catchup.writing.digest.choosing import OLDEST_NEWS

LONGEST_WAIT = timedelta(minutes=30)
JUST_POLLED = timedelta(minutes=2)
BETWEEN_POLLS = timedelta(seconds=50)  # at first
ASLEEP = timedelta(minutes=5)  # a gap this long between two ticks
NEARLY_DUE = timedelta(hours=6)


def due_occasion(app: App) -> str | None:
    """Names the digest that is due now, if one is. Each local day has one at most."""
    at, zone, now = app.settings.digest.at, app.settings.zone, app.clock()
    due, today = last_occurrence(at, zone, now), now.astimezone(zone).date()
    if (first_day := app.store.preferences.get("first_digest_day")) is None:
        app.store.preferences.set("first_digest_day", first_day := str(today))
    if due.date() < today:
        if str(due.date()) < first_day or _settled(app, due):
            return None
        # Yesterday's was slept through. If today's is close, one digest serves for both.
        due = last_occurrence(at, zone, now + NEARLY_DUE)
    return None if _settled(app, due) else _occasion(due)


def next_time(app: App) -> datetime:
    at, zone = app.settings.digest.at, app.settings.zone
    day = last_occurrence(at, zone, app.clock()).date() + timedelta(days=1)
    while app.store.digests.scheduled_for(day):
        day += timedelta(days=1)
    return datetime.combine(day, at, zone)


def _occasion(due: datetime) -> str:
    # With the time in it, a day that was empty gets another chance when the user moves the digest to a later hour.
    return f"digest {due:%Y-%m-%d %H:%M}"


def _settled(app: App, due: datetime) -> bool:
    run = app.store.runs.for_occasion(_occasion(due))
    return run.status not in ("running", "failed") if run else app.store.digests.scheduled_for(due.date())


@dataclass
class _Wait:
    began: datetime
    seen: datetime
    next_poll: datetime
    refreshed: bool = False


class Daily:
    """Is ticked by the scheduler. It remembers only the present wait, which begins again after a restart or sleep."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._wait: _Wait | None = None

    def tick(self) -> None:
        app = self._app
        try:
            if (occasion := due_occasion(app)) and self._ready():
                self._make(occasion)
        finally:
            if app.store.digests.last_id():
                from catchup.app.delivering import deliver_pending

                deliver_pending(app)

    def _make(self, occasion: str) -> None:
        runner = self._app.runner
        run = runner.get(digests.new_run(self._app, occasion))
        runner.proceed(run)
        run = runner.execute(run.id)
        if run.status == "failed":
            raise CatchUpError(run.message)

    def _ready(self) -> bool:
        """After a refresh that reached the network, and its analysis; past the limit, with whatever there is."""
        app, now = self._app, self._app.clock()
        if self._wait is None or not timedelta() <= now - self._wait.seen < ASLEEP:
            self._wait = _Wait(began=now, seen=now, next_poll=now)
        wait = self._wait
        if not wait.refreshed and now >= wait.next_poll:
            wait.refreshed = _refresh(app)
            wait.next_poll = now + min(BETWEEN_POLLS + (now - wait.began) / 2, LONGEST_WAIT)
        wait.seen = app.clock()
        if app.stopping.is_set():
            return False
        if wait.refreshed and not app.store.pages.pending() and not app.store.analyses.pending():
            return True
        # With nothing to tell yet, giving up would only cost the day its digest.
        return wait.seen - wait.began >= LONGEST_WAIT and (
            wait.refreshed or bool(app.store.digests.unseen(now - OLDEST_NEWS, 1)[0])
        )


def _refresh(app: App) -> bool:
    """Whether the feeds could be reached."""
    with work.stage(app, "polling"):  # the server polls as it starts, and that poll counts
        feeds, now = app.store.feeds.subscribed(), app.clock()
    just_polled = all(feed.checked and abs(now - feed.checked) < JUST_POLLED for feed in feeds)
    if just_polled and any(not feed.error for feed in feeds):
        return True
    report = work.poll(app, everything=True)
    app.work_wanted.set()
    return not (report.offline or report.all_failed)  # a hotel's login page answers for every feed
