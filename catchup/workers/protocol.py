"""How a worker is started, and what passes through its pipes: pickles, each after its length."""

import pickle
import sys
from typing import IO, Any

from catchup.errors import CatchUpError

# A fresh interpreter inherits no thread's locks, as a fork would. -P keeps the current folder off its path.
COMMAND = (sys.executable, "-P", "-m", "catchup.workers")
LENGTH_BYTES = 8
# A worker times each call itself. Its parent allows this much more, for one that is frozen or hangs as it starts.
GRACE_SECONDS = 60


class WorkerLost(CatchUpError):
    """The process died, or ran out of time."""


def framed(*values: Any) -> bytes:
    """A request is a function, its arguments and its seconds. A reply is a result and an error."""
    message = pickle.dumps(values)
    return len(message).to_bytes(LENGTH_BYTES) + message


def read_message(pipe: IO[bytes]) -> bytes | None:
    """None once the other end has gone."""
    length = int.from_bytes(pipe.read(LENGTH_BYTES))
    message = pipe.read(length)
    return message if 0 < length == len(message) else None


def result_of(reply: bytes) -> Any:
    result, error = pickle.loads(reply)
    if not error:
        return result
    try:
        raise error
    finally:
        del error  # or it and this frame would hold each other, and the caller, until the next collection
