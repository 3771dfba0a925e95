"""Where a local model's files are: in a folder, or in the Hugging Face cache once downloaded."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from catchup.disk import existing_folder
from catchup.errors import CatchUpError


@dataclass(frozen=True)
class LocalModel:
    name: str  # a hub name or a folder
    layouts: Sequence[Sequence[str]]  # the sets of files that would do, best first
    home: Path  # what a relative folder is relative to

    def folder(self) -> Path | None:
        """Where the model is, if it is here. Never uses the network."""
        for files in self.layouts:
            folder = self._own_folder() or self._cached(files[0])
            if folder and all((folder / file).is_file() for file in files):
                return folder
        return None

    def download(self, report: Callable[[int, int], None]) -> None:
        """`report` is told the bytes done and in all."""
        from huggingface_hub import errors, hf_hub_download, list_repo_files
        from tqdm import tqdm

        class Reporting(tqdm):  # type: ignore[misc]
            def display(self, *_: Any, **__: Any) -> None:
                report(self.n, self.total or 0)

            def __init__(self, **options: Any) -> None:
                super().__init__(**options, leave=False, file=io.StringIO())

        try:
            offered = set() if self._own_folder() else set(list_repo_files(self.name))
            files = next((files for files in self.layouts if offered.issuperset(files)), None)
            for file in files or ():
                hf_hub_download(self.name, file, tqdm_class=Reporting)
        except (errors.HFValidationError, errors.RepositoryNotFoundError):
            raise CatchUpError(f"{self.name} is neither a folder nor a public model on huggingface.co") from None
        except Exception as error:  # the hub client lets its HTTP library's own errors through
            raise CatchUpError(f"{self.name} could not be downloaded: {type(error).__name__}") from error
        if files is None:
            raise CatchUpError(f"{self.name} needs these files: {', '.join(self.layouts[0])}")

    def _own_folder(self) -> Path | None:
        return existing_folder(self.name, self.home)

    def _cached(self, file: str) -> Path | None:
        from huggingface_hub import errors, try_to_load_from_cache

        try:
            path = try_to_load_from_cache(self.name, file)
        except (errors.HFValidationError, OSError):
            return None
        return Path(path).parents[file.count("/")] if isinstance(path, str) else None
