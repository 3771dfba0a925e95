"""Backing a home up, and restoring it. Neither opens the app, so both work when its settings or database do not."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from catchup.disk import held_alone
from catchup.errors import BadInput, CatchUpError
from catchup.home import SHIPPED_TEMPLATES, Home
from catchup.store import files
from catchup.store.migrations import BACKUPS, require_known

MARK = b"CatchUp backup"  # the comment of the zip file


def back_up(home: Home, target: Path) -> None:
    """An earlier backup of that name is replaced, but only by one that is whole and sound."""
    if not (parts := _parts(home)):
        raise BadInput(f"There is nothing to back up in {home.path}. Name the home with --home.")
    if target.exists() and not _is_backup(target) and not (target.is_file() and target.stat().st_size == 0):
        raise BadInput(f"{target} exists and is not a CatchUp backup. Choose another name.")
    target = target.resolve()
    members = [file for part in parts for file in _files_in(part) if file.resolve() != target]
    with _scratch(target.parent, f"The backup could not be saved in {target.parent}") as scratch:
        draft = scratch / "backup.zip"
        draft.touch(mode=0o600)
        with draft.open("wb") as output:
            with zipfile.ZipFile(
                output, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
            ) as archive:
                archive.comment = MARK
                for file in members:
                    source = _sound_copy(file, scratch) if file == home.database else file
                    archive.write(source, file.relative_to(home.path))
            output.flush()
            os.fsync(output.fileno())
        draft.replace(target)


def restore(home: Home, source: Path, now: datetime) -> Path | None:
    """From a backup, or from the copy made before an upgrade. Returns the folder that has what was replaced."""
    home.create()
    serving = f"CatchUp is serving {home.path}. Stop it, then restore."
    with held_alone(home.server_lock, serving), _scratch(home.data, f"{source} could not be restored") as scratch:
        staged = Home(scratch)
        if _is_backup(source):
            _unpack(source, staged)
            if _is_checkout(home) and (scratch / "templates").exists():
                raise BadInput(f"{source} has templates, which would replace CatchUp's own. Choose another --home.")
            replaced = _parts(home)
        else:
            _take_database(source, staged)
            replaced = [home.database]
        if staged.database.exists():
            if fault := files.damage(staged.database):
                raise BadInput(f"The database in {source} is damaged ({fault}); nothing was changed.")
            require_known(staged.database, source)
            files.continue_ids(staged.database, after=home.database)
        if files.is_in_use(home.database):
            raise CatchUpError("Another program has the database open, perhaps “catchup mcp”. Stop it, then restore.")
        kept = _set_aside(home, [*replaced, *files.with_side_files(home.database)], now)
        _move(_parts(staged), staged, home)
    return kept


def _parts(home: Home) -> list[Path]:
    """What is CatchUp's in a home, which may also be a checkout or a folder of the user's other things.

    feeds.yaml comes before the secrets, which are saved before it names them.
    """
    own_templates = [] if _is_checkout(home) else [home.path / "templates"]
    passing = {home.locks, home.data / BACKUPS, home.database.with_suffix(".migrating")}
    passing.update(files.with_side_files(home.database)[1:])
    data = [path for path in sorted(home.data.glob("[!.]*")) if path not in passing]
    return [path for path in (home.settings_file, *own_templates, *data) if path.exists()]


def _is_checkout(home: Home) -> bool:
    return (home.path / "templates").resolve() == SHIPPED_TEMPLATES.resolve()


def _files_in(part: Path) -> list[Path]:
    if part.is_file():
        return [part]
    return [file for child in sorted(part.glob("[!.]*")) for file in _files_in(child)]


def _is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == MARK
    except (OSError, zipfile.BadZipFile):
        return False


def _sound_copy(database: Path, folder: Path) -> Path:
    copy = folder / database.name
    files.snapshot(database, copy)
    if fault := files.damage(copy):
        raise CatchUpError(f"The database is damaged ({fault}), so no backup was made. Run “catchup doctor”.")
    return copy


def _unpack(source: Path, staged: Home) -> None:
    try:
        with zipfile.ZipFile(source) as archive:
            for member in archive.infolist():
                file = Path(archive.extract(member, staged.path))
                if file.is_file():
                    file.chmod(0o600)
                    _flush(file)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise BadInput(f"{source} is damaged ({error}); nothing was changed.") from error


def _take_database(source: Path, staged: Home) -> None:
    with source.open("rb") as file:
        if file.read(len(files.HEADER)) != files.HEADER:
            raise BadInput(f"{source} is not a CatchUp backup, or not the whole of one; nothing was changed.")
    staged.data.mkdir()
    # A database that was set aside after a crash has its last changes in a side file.
    for original, copy in zip(files.with_side_files(source), files.with_side_files(staged.database), strict=True):
        if original.exists():
            copy.touch(mode=0o600)
            _flush(shutil.copyfile(original, copy))


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _set_aside(home: Home, parts: list[Path], now: datetime) -> Path | None:
    if not (present := [part for part in dict.fromkeys(parts) if part.exists()]):
        return None
    (home.data / BACKUPS).mkdir(mode=0o700, exist_ok=True)
    kept = Home(Path(mkdtemp(prefix=f"replaced-{now:%Y-%m-%d}-", dir=home.data / BACKUPS)))
    kept.data.mkdir()
    _move(present, home, kept)
    return kept.path


def _move(parts: list[Path], source: Home, target: Home) -> None:
    for part in parts:
        shutil.move(part, target.path / part.relative_to(source.path))


@contextmanager
def _scratch(parent: Path, failure: str) -> Iterator[Path]:
    """A private folder on the disk where its contents are bound, so that a rename finishes the job."""
    try:
        with TemporaryDirectory(prefix=".catchup-", dir=parent) as folder:
            yield Path(folder)
    except OSError as error:
        raise CatchUpError(f"{failure}: {error.strerror}.") from error
