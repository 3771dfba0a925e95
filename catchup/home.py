"""The home folder, and where things are in it."""

import os
from dataclasses import dataclass
from pathlib import Path

from catchup.disk import expanded
from catchup.errors import BadInput

_PACKAGE = Path(__file__).parent
# A wheel carries the templates inside the package; a checkout has them beside it.
SHIPPED_TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def locate(cls, chosen: Path | None = None) -> "Home":
        """The chosen folder, else $CATCHUP_HOME, else this folder if it has a feeds.yaml, else the platform's."""
        if folder := chosen or os.environ.get("CATCHUP_HOME"):
            return cls(expanded(folder).absolute())
        if Path("feeds.yaml").is_file():
            return cls(Path.cwd())
        import platformdirs

        return cls(platformdirs.user_data_path("catchup", appauthor=False))

    def create(self) -> None:
        try:
            self.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.locks.mkdir(exist_ok=True)
        except OSError as error:
            raise BadInput(f"{self.path} cannot be used as a home folder: {error.strerror}.") from error

    @property
    def settings_file(self) -> Path:
        return self.path / "feeds.yaml"

    @property
    def data(self) -> Path:
        return self.path / "data"

    @property
    def database(self) -> Path:
        return self.data / "catchup.db"

    @property
    def secrets_file(self) -> Path:
        return self.data / "secrets.env"

    @property
    def locks(self) -> Path:
        return self.data / "locks"

    @property
    def server_lock(self) -> Path:
        return self.locks / "serving"

    def templates(self, kind: str) -> list[Path]:
        """The folders to look in for pages, prompts, workflows or mail: the home's own comes first."""
        return [self.path / "templates" / kind, SHIPPED_TEMPLATES / kind]
