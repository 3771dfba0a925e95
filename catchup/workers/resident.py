"""One worker that stays between calls, so that it can hold something large."""

import subprocess
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from catchup.workers.protocol import COMMAND, GRACE_SECONDS, WorkerLost, framed, read_message, result_of

Result = TypeVar("Result")


class Resident:
    """The process starts with the first call, starts anew if it has died, and ends once nothing refers to this."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._turn = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, function: Callable[..., Result], *arguments: Any, seconds: float) -> Result:
        """Calls a module-level function. Threads take turns."""
        with self._turn:
            reply = self._exchange(framed(function, arguments, seconds), seconds + GRACE_SECONDS)
        return cast(Result, result_of(reply))

    def _exchange(self, request: bytes, seconds: float) -> bytes:
        process, reply = self._running(), None
        assert process.stdin
        assert process.stdout
        deadline = threading.Timer(seconds, process.kill)
        deadline.daemon = True
        try:
            deadline.start()
            with suppress(BrokenPipeError):
                process.stdin.write(request)
                process.stdin.flush()
                reply = read_message(process.stdout)
        finally:
            deadline.cancel()
            if reply is None:  # after Ctrl-C too, or the next call would get this one's answer
                _stop(process)
        if reply is None:
            raise WorkerLost(f"{self._name} crashed or hung. The machine may be short of memory.")
        return reply

    def _running(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            try:
                self._process = subprocess.Popen(
                    COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
                )
            except OSError as error:
                raise WorkerLost(f"{self._name} could not be started: {error.strerror}.") from error
            weakref.finalize(self, _stop, self._process)
        return self._process


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(BrokenPipeError), process:  # leaving it closes the pipes, and waits
        process.kill()
