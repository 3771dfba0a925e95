"""Workers for CPU-heavy calls, one a core. They last as long as one job."""

import asyncio
import os
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self, TypeVar, cast

from catchup.workers.protocol import COMMAND, GRACE_SECONDS, LENGTH_BYTES, WorkerLost, framed, result_of

Result = TypeVar("Result")

SMALL_JOB_BYTES = 250_000  # up to here, starting a process takes longer than the work
MAX_PROCESSES = 4


class Workers:
    def __init__(self, seconds: float = 60) -> None:
        self._seconds = seconds
        self._bytes_seen = 0
        self._free = asyncio.Semaphore(min(os.cpu_count() or 1, MAX_PROCESSES))
        self._idle: list[Process] = []

    async def call(self, function: Callable[..., Result], *arguments: Any, size: int) -> Result:
        """Calls a module-level function on an input of `size` bytes: in this process, while the job is still small."""
        self._bytes_seen += size
        if self._bytes_seen <= SMALL_JOB_BYTES:
            return function(*arguments)
        return await self.call_apart(function, *arguments)

    async def call_apart(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Always in a worker, for a function that even a small input can hang."""
        async with self._free:
            reply = await self._exchange(framed(function, arguments, self._seconds))
        return cast(Result, result_of(reply))

    async def _exchange(self, request: bytes) -> bytes:
        self._idle = [process for process in self._idle if process.returncode is None]
        process = self._idle.pop() if self._idle else await _start()
        assert process.stdin
        assert process.stdout
        try:
            async with asyncio.timeout(self._seconds + GRACE_SECONDS):
                process.stdin.write(request)
                length = int.from_bytes(await process.stdout.readexactly(LENGTH_BYTES))
                reply = await process.stdout.readexactly(length)
        except BaseException as error:
            await _stop(process)
            if isinstance(error, asyncio.IncompleteReadError | TimeoutError):
                raise WorkerLost(f"Reading it crashed, or took more than {self._seconds:g} seconds.") from None
            raise
        self._idle.append(process)
        return reply

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(*map(_stop, self._idle))


async def _start() -> Process:
    try:
        return await asyncio.create_subprocess_exec(
            *COMMAND, stdin=PIPE, stdout=PIPE, limit=2**22, start_new_session=True
        )
    except OSError as error:
        raise WorkerLost(f"No worker process could be started to read it: {error.strerror}.") from error


async def _stop(process: Process) -> None:
    assert process.stdin
    process.stdin.close()
    with suppress(TimeoutError):
        await asyncio.wait_for(process.communicate(), 1)
    if process.returncode is None:
        process.kill()
        await process.communicate()
