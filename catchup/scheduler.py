"""The server's background work: one thread a stage, each woken by the clock, by the user or by the stage before it."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Self

from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.background import BackgroundScheduler

from catchup import memory
from catchup.app import App, polling, schedules, work
from catchup.app.daily import Daily
from catchup.clock import utc_now
from catchup.errors import CatchUpError
from catchup.records import Notice, Progress
from catchup.store.trouble import explained

TICK = timedelta(minutes=1)
DOWNLOAD_RETRY = timedelta(hours=1)
SECONDS_TO_STOP = 2  # work that is cut off loses nothing

log = logging.getLogger(__name__)


class Lane:
    """Does one job whenever woken. Waking it while it works makes it go round once more."""

    def __init__(self, app: App, name: str, job: Callable[[Progress], object], then: "Lane | None" = None) -> None:
        self._app, self._name, self._job, self._then = app, name, job, then
        self._woken = threading.Event()
        self.thread = threading.Thread(target=self._serve, name=name, daemon=True)

    def wake(self) -> None:
        self._woken.set()

    def _hand_on(self, *_: object) -> None:
        if self._then:
            self._then.wake()

    def _serve(self) -> None:
        while self._woken.wait() and not self._app.stopping.is_set():
            self._woken.clear()
            try:
                self._job(self._hand_on)
                self._app.store.notices.clear(self._name)
            except Exception as error:
                if not self._app.stopping.is_set():
                    self._report(explained(error))
            self._hand_on()

    def _report(self, error: Exception) -> None:
        log.error("%s failed: %s", self._name.capitalize(), error, exc_info=not isinstance(error, CatchUpError))
        with suppress(Exception):  # the database may be what failed
            message = "Some background work failed. CatchUp will try again in a minute."
            self._app.store.notices.post(Notice(self._name, message, f"{self._name}: {error}"))


class Background:
    """With `scheduled` off, it starts only work that the user asks for."""

    def __init__(self, app: App, *, scheduled: bool = True) -> None:
        self._app, self._scheduled = app, scheduled
        self._was_offline = False
        self._poll_everything = scheduled  # the first round asks every feed, due or not
        daily = Daily(app)
        digesting = Lane(app, "digest", lambda _: daily.tick() if scheduled else None)
        summarising = Lane(app, "summarising", partial(work.summarise, app), then=digesting)
        analysing = Lane(app, "analysing", partial(work.analyse, app), then=summarising)
        extracting = Lane(app, "extracting", partial(work.extract, app), then=analysing)
        writing = Lane(app, "writing", lambda _: schedules.start_what_is_due(app))
        self._polling = Lane(app, "polling", self._poll, then=extracting)
        self._downloading = Lane(app, "downloading", lambda _: app.models.download(), then=analysing)
        self._ticked = [self._polling, analysing, writing, digesting]
        self._lanes = [*self._ticked, self._downloading, extracting, summarising]
        self._clock = BackgroundScheduler(timezone="UTC", job_defaults={"misfire_grace_time": None, "coalesce": True})

    def __enter__(self) -> Self:
        for lane in self._lanes:
            lane.thread.start()
        if self._scheduled:
            # Ticking against stored due times survives sleep and clock changes, where cron triggers do not.
            self._clock.add_job(self._tick, "interval", seconds=TICK.total_seconds())
            self._clock.add_job(self._downloading.wake, "interval", seconds=DOWNLOAD_RETRY.total_seconds())
            self._clock.start()
            self._downloading.wake()
            self._tick()
        threading.Thread(target=self._listen, name="listening", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._app.stopping.set()
        self._app.work_wanted.set()
        if self._scheduled:
            self._clock.shutdown(wait=False)
        deadline = time.monotonic() + SECONDS_TO_STOP
        for lane in self._lanes:
            lane.wake()
        for lane in self._lanes:
            if lane is not self._downloading:  # a download cannot be interrupted, and loses nothing
                lane.thread.join(max(0, deadline - time.monotonic()))

    def _tick(self) -> None:
        for lane in self._ticked:
            lane.wake()

    def _listen(self) -> None:
        while not self._app.stopping.is_set():
            if self._app.work_wanted.wait(TICK.total_seconds()):
                self._app.work_wanted.clear()
                self._polling.wake()
                self._downloading.wake()
            self._follow_the_clock()
            self._app.models.rest()
            memory.give_back()

    def _follow_the_clock(self) -> None:
        """When the clock is put back a day, APScheduler would wait that day out."""
        for job in self._clock.get_jobs():
            with suppress(JobLookupError):  # the scheduler has just stopped
                if job.next_run_time > utc_now() + job.trigger.interval:
                    job.modify(next_run_time=utc_now())

    def _poll(self, progress: Progress) -> None:
        everything, self._poll_everything = self._poll_everything, False
        offline = work.poll(self._app, everything=everything, progress=progress).offline
        if offline and not self._was_offline:
            log.warning(polling.OFFLINE)
        self._was_offline = offline
