"""Libraries of any size, built once and kept."""

import os
import shutil
import time
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks import archive
from benchmarks.news import A_DAY, SENTENCES, Event, News, Report
from benchmarks.program import Program
from benchmarks.servers import press
from catchup.app import App
from catchup.home import Home

REAL = 2000  # the newest articles, which go through the real pipeline
LONG_UP_TO = 100_000  # articles; in a larger library the archive's are a third as long
KEPT_SECONDS = 12 * 3600  # after which its news is too old for the front page


@dataclass(frozen=True)
class Library:
    size: int
    seed: int
    cache: Path
    port: int  # of its feeds

    @cached_property
    def folder(self) -> Path:
        folder = self.cache / f"{self.size}-{self.seed}-{self.port}"
        if folder.exists() and time.time() - int((folder / "now").read_text()) > KEPT_SECONDS:
            shutil.rmtree(folder)
        if not folder.exists():
            folder.mkdir(parents=True)
            (folder / "now").write_text(str(int(time.time())))
        return folder

    @cached_property
    def news(self) -> News:
        return News(self.seed, int((self.folder / "now").read_text()))

    @cached_property
    def recent(self) -> list[Report]:
        return self.news.newest(min(self.size, REAL))

    @property
    def top_event(self) -> Event:
        return Counter(report.event for report in self.recent[:A_DAY]).most_common(1)[0][0]

    def copy_to(self, home: Path) -> Program:
        """Measuring changes a home, so each run has its own."""
        if not (self.folder / "home").exists():
            self._build(self.folder / "unfinished").rename(self.folder / "home")
        shutil.copytree(self.folder / "home", home)
        os.sync()  # or the copy would still be going to disk during the first timings
        return Program(home)

    def _build(self, home: Path) -> Path:
        shutil.rmtree(home, ignore_errors=True)
        program = Program.subscribed(home, self.port)
        with App(Home(home)) as app:
            sentences = SENTENCES if self.size <= LONG_UP_TO else SENTENCES // 3
            archive.fill(app, self.news, range(len(self.recent), self.size), sentences)
        with press(self.recent, self.port):
            program.run("refresh")
        return home
