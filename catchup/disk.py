"""Files and folders: finding those that the user names, replacing one safely, and locking."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from catchup.errors import CatchUpError


def existing_folder(typed: str, base: Path) -> Path | None:
    """The folder that a setting names, if there is one. A name that the system cannot look up names none."""
    folder = base / expanded(typed)
    return folder if os.path.isdir(folder) else None  # noqa: PTH112


def expanded(typed: str | Path) -> Path:
    try:
        return Path(typed).expanduser()
    except (RuntimeError, ValueError):  # ~name, and there is no such user
        return Path(typed)


def replace_file(path: Path, content: bytes, *, private: bool = False) -> None:
    """All or nothing, even if the power fails. The file keeps its permissions, unless it is to be private."""
    path = path.resolve()  # a link into the user's dotfiles stays a link
    draft = path.with_name(f".{path.name}.new")
    try:
        draft.touch(mode=0o600)
        if path.exists() and not private:
            shutil.copymode(path, draft)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise CatchUpError(f"{path} could not be saved, and is unchanged: {error.strerror}.") from error


@contextmanager
def held_alone(lock: Path, refusal: str) -> Iterator[None]:
    """Refuses at once if another process has the lock."""
    from filelock import FileLock, Timeout

    try:
        held = FileLock(lock).acquire(blocking=False)
    except Timeout:
        raise CatchUpError(refusal) from None
    with held:
        yield
