"""The worker itself: it answers one call after another, for as long as its parent keeps the pipe open."""

import faulthandler
import gc
import os
import pickle
import queue
import signal
import sys
import threading
from contextlib import suppress
from typing import Any, BinaryIO

from catchup.workers.protocol import framed, read_message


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
        replies.write(framed(*reply))
        replies.flush()


def _listen(requests: queue.SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent is done or dead, and the worker goes with it, even in the middle of a call."""
    while request := read_message(sys.stdin.buffer):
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
