"""Worker processes for CPU-heavy calls. They last as long as one job, and one that dies or hangs costs one call."""

import asyncio
import faulthandler
import gc
import os
import pickle
import queue
import signal
import sys
import threading
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any, BinaryIO, Self, TypeVar, cast

from catchup.errors import CatchUpError

Result = TypeVar("Result")

SMALL_JOB_BYTES = 250_000  # up to here, starting a process takes longer than the work
MAX_PROCESSES = 4
_LENGTH_BYTES = 8


class WorkerLost(CatchUpError):
    """The process died, or ran out of time."""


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
            reply = await self._exchange(pickle.dumps((function, arguments, self._seconds)))
        result, error = pickle.loads(reply)
        if error:
            raise error
        return cast(Result, result)

    async def _exchange(self, request: bytes) -> bytes:
        self._idle = [process for process in self._idle if process.returncode is None]
        process = self._idle.pop() if self._idle else await _start()
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(_framed(request))
            length = int.from_bytes(await process.stdout.readexactly(_LENGTH_BYTES))
            reply = await process.stdout.readexactly(length)
        except BaseException as error:
            await _stop(process)
            if isinstance(error, asyncio.IncompleteReadError):
                raise WorkerLost(f"Reading it crashed, or took more than {self._seconds:g} seconds.") from None
            raise
        self._idle.append(process)
        return reply

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(*map(_stop, self._idle))


async def _start() -> Process:
    # A fresh interpreter inherits no thread's locks, as a fork would. -P keeps the current folder off its path.
    command = (sys.executable, "-P", "-m", __name__)
    try:
        return await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, limit=2**22, start_new_session=True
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


def _framed(message: bytes) -> bytes:
    return len(message).to_bytes(_LENGTH_BYTES) + message


def _serve(replies: BinaryIO, silence: BinaryIO) -> None:
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    while True:
        function, arguments, seconds = pickle.loads(requests.get())
        # This watchdog needs no interpreter lock, so it also ends a call that is stuck in C.
        faulthandler.dump_traceback_later(seconds, exit=True, file=silence)
        try:
            reply: tuple[Any, Exception | None] = (function(*arguments), None)
        except Exception as error:
            reply = (None, error)
        faulthandler.cancel_dump_traceback_later()
        replies.write(_framed(pickle.dumps(reply)))
        replies.flush()


def _listen(requests: queue.SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent is done or dead, and the worker goes with it, even in the middle of a call."""
    while length := int.from_bytes(sys.stdin.buffer.read(_LENGTH_BYTES)):
        if len(request := sys.stdin.buffer.read(length)) == length:
            requests.put(request)
    os._exit(0)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(50_000)  # parsing makes many objects, and frees them without the collector
    if hasattr(os, "nice"):
        os.nice(5)  # pages come first
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print must not land among the replies
    with open(os.devnull, "wb") as nowhere, suppress(BrokenPipeError):  # noqa: PTH123
        _serve(pipe, nowhere)
    os._exit(0)
