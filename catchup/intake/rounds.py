"""Running many downloads at once, politely, while the calling thread stores what they bring."""

import asyncio
import os
import queue
import threading
import time
from collections.abc import Awaitable, Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from catchup.intake.http import Limits, Web
from catchup.workers.pool import Workers

AT_ONCE = 320  # from the request until the result is stored, so this bounds memory too
BATCH, LAST_BATCH = 64, 8
STARTED_TOGETHER = 4
_LINGER = 0.6


class HasHost(Protocol):
    @property
    def host(self) -> str: ...


Job = TypeVar("Job", bound=HasHost)
Result = TypeVar("Result")


class Round(Generic[Job, Result]):
    """Does each job, and gives the results in batches as they come. Leaving early cancels the rest."""

    def __init__(
        self, jobs: Sequence[Job], do: Callable[[Job, Web, Workers], Awaitable[Result]], limits: Limits
    ) -> None:
        self._jobs, self._do, self._limits = jobs, do, limits
        self._results: queue.SimpleQueue[Result] = queue.SimpleQueue()
        self._room = asyncio.Semaphore(_at_once())
        self._hosts = {job.host: asyncio.Semaphore(limits.per_host) for job in jobs}
        self._over = asyncio.Event()

    def batches(self, stopping: threading.Event) -> Generator[list[Result]]:
        loop = asyncio.new_event_loop()
        loop.set_default_executor(ThreadPoolExecutor(32))  # name look-ups block, and a dead name blocks for long
        with ThreadPoolExecutor(1) as thread:
            running = thread.submit(self._run, loop)
            try:
                remaining = len(self._jobs)
                while remaining and not stopping.is_set() and not running.done():
                    if batch := self._next_batch(remaining):
                        yield batch
                        remaining -= len(batch)
                        _tell(loop, self._make_room, len(batch))
            finally:
                _tell(loop, self._over.set)
        running.result()

    def _next_batch(self, remaining: int) -> list[Result]:
        """Waits a moment for more, since one transaction for many results is much cheaper than one for each."""
        batch: list[Result] = []
        # Nothing else goes on while the last batch is stored, so they shrink towards the end.
        size = min(BATCH, remaining, max(LAST_BATCH, remaining // 2))
        deadline = time.monotonic() + _LINGER
        with suppress(queue.Empty):
            while len(batch) < size:
                batch.append(self._results.get(timeout=max(0, deadline - time.monotonic())))
        return batch

    def _make_room(self, count: int) -> None:
        for _ in range(count):
            self._room.release()

    def _run(self, loop: asyncio.AbstractEventLoop) -> None:
        try:
            loop.run_until_complete(self._do_all())
        finally:
            loop.close()

    async def _do_all(self) -> None:
        async with Web(self._limits) as web, Workers() as workers, asyncio.TaskGroup() as group:
            tasks = []
            for number, job in enumerate(self._jobs):
                tasks.append(group.create_task(self._do_one(job, web, workers)))
                if number % STARTED_TOGETHER == 0:  # or no request would go out until every connection was made
                    await asyncio.sleep(0)
            await self._over.wait()
            for task in tasks:
                task.cancel()

    async def _do_one(self, job: Job, web: Web, workers: Workers) -> None:
        async with self._hosts[job.host]:
            await self._room.acquire()
            self._results.put(await self._do(job, web, workers))


def _at_once() -> int:
    """Each download is an open file, and macOS allows a process only 256 of those."""
    files = os.sysconf("SC_OPEN_MAX") if hasattr(os, "sysconf") else -1
    return min(AT_ONCE, files * 3 // 4) if files > 0 else AT_ONCE


def _tell(loop: asyncio.AbstractEventLoop, callback: Callable[..., None], *arguments: int) -> None:
    with suppress(RuntimeError):  # the loop has failed and closed; `running.result()` says why
        loop.call_soon_threadsafe(callback, *arguments)
