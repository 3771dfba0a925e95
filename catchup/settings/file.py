"""feeds.yaml and data/secrets.env on disk: read when they change, and edited atomically under a lock."""

import copy
import io
import os
import threading
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from catchup.disk import replace_file
from catchup.errors import BadInput
from catchup.home import Home
from catchup.settings.reading import MAX_BYTES, Mistake, Reading, as_section, read_settings, tidied, variables_in
from catchup.settings.schema import Settings

Stamp = tuple[int, ...] | None

OURS = "  # saved by CatchUp"


class SettingsFile:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._guard = threading.Lock()
        self._good: Reading | None = None
        self._stamps: tuple[Stamp, Stamp] = (None, None)
        self._problem: str | None = None

    def current(self) -> Settings:
        return self.reading().settings

    def written(self, dotted_key: str) -> Any:
        """A value such as `persona` or `digest.at` as it was typed, so that no ${NAME} gives its secret away."""
        name, _, key = dotted_key.partition(".")
        value = self.reading().written.get(name)
        return copy.deepcopy(as_section(name, value or {}).get(key) if key else value)

    @property
    def problem(self) -> str | None:
        """Why the file on disk is not the one in use."""
        self.reading()
        return self._problem

    def reading(self) -> Reading:
        """The file as it is now. Once it has been read well, a mistake in it leaves that version in use."""
        with self._guard:
            stamps = (_stamp(self._home.settings_file), _stamp(self._home.secrets_file))
            if self._good is None or stamps != self._stamps:
                try:
                    self._good, self._problem = read_settings(self._content(), self._variables()), None
                except BadInput as error:
                    if self._good is None:
                        raise
                    self._problem = str(error)
                self._stamps = stamps
            return self._good

    def update(self, changes: Mapping[str, Any]) -> None:
        """Sets dotted keys, such as `digest.at`. None deletes one."""
        from catchup.settings.editing import assign

        def change(document: dict[str, Any], _: Settings) -> None:
            for key, value in changes.items():
                assign(document, key, value)

        self.edit(change)

    def edit(self, change: Callable[[dict[str, Any], Settings], None]) -> None:
        """Lets `change` alter the document, whose `feeds` are in step with those of the Settings that it is given."""
        from ruamel.yaml.error import YAMLError

        from catchup.settings.editing import edited

        with self._locked():
            content, variables = self._content(), self._variables()
            before = read_settings(content, variables).settings  # a file with a mistake in it is never overwritten
            try:
                text = edited(tidied(content).decode(), lambda document: change(document, before))
                read_settings(text.encode(), variables)
            except Mistake as mistake:
                raise BadInput(mistake.cause) from None
            except UnicodeError:
                raise BadInput("CatchUp can edit feeds.yaml only with UTF-8 text. Save the file as UTF-8.") from None
            except YAMLError:
                raise BadInput("feeds.yaml uses YAML that CatchUp cannot rewrite. Make this change by hand.") from None
            replace_file(self._home.settings_file, text.encode())
            self._drop_secrets(variables_in(content) - variables_in(text.encode()))

    def save_secret(self, name: str, value: str) -> str:
        """Keeps a value in data/secrets.env, and returns what to write in feeds.yaml in its place."""
        from dotenv.parser import parse_stream

        quoted = value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\r", "\\r")
        with self._locked():
            lines = [line.original.string for line in parse_stream(self._secrets()) if line.key != name]
            text = "".join(lines).rstrip() + f'\n{name}="{quoted}"{OURS}\n'
            replace_file(self._home.secrets_file, text.lstrip().encode(), private=True)
        return f"${{{name}}}"

    def _drop_secrets(self, names: set[str]) -> None:
        """Only those that CatchUp saved: a line that the owner wrote may be their only copy."""
        from dotenv.parser import parse_stream

        lines = [(line.key, line.original.string) for line in parse_stream(self._secrets())]
        kept = [text for name, text in lines if name not in names or not text.rstrip().endswith(OURS)]
        if len(kept) < len(lines):
            replace_file(self._home.secrets_file, "".join(kept).encode(), private=True)

    def _content(self) -> bytes:
        try:
            with self._home.settings_file.open("rb") as file:
                return file.read(MAX_BYTES + 1)
        except OSError as error:
            # Editors remove a file for a moment as they save it, which must not unsubscribe from everything.
            if isinstance(error, FileNotFoundError) and not (self._good and any(self._good.written.values())):
                return b""
            raise Mistake(None, f"the file cannot be read: {error.strerror}") from None

    def _secrets(self) -> io.StringIO:
        try:
            return io.StringIO(self._home.secrets_file.read_text("utf-8-sig"))
        except FileNotFoundError:
            return io.StringIO()
        except (OSError, UnicodeError):
            raise BadInput(f"{self._home.secrets_file} cannot be read as UTF-8 text.") from None

    def _variables(self) -> Mapping[str, str | None]:
        if not self._home.secrets_file.exists():
            return os.environ
        from dotenv import dotenv_values

        return ChainMap(dotenv_values(stream=self._secrets(), interpolate=False), dict(os.environ))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock

        with FileLock(self._home.locks / "settings"):
            yield


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
