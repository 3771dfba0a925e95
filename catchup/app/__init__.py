"""Opens a home and wires the parts together. Each part is imported when first used, so commands start quickly."""

import threading
from functools import cached_property
from typing import TYPE_CHECKING, Self

from catchup.clock import Clock, utc_now
from catchup.home import Home
from catchup.settings.file import SettingsFile
from catchup.settings.schema import Settings
from catchup.store import Store

if TYPE_CHECKING:
    from catchup.analysis.factcheck import FactChecker
    from catchup.analysis.search import Search
    from catchup.models.chat import Chat
    from catchup.models.shelf import Shelf
    from catchup.writing.runner import Runner


class App:
    def __init__(self, home: Home, clock: Clock = utc_now) -> None:
        home.create()
        self.home = home
        self.clock = clock
        self.settings_file = SettingsFile(home)
        self.settings_file.current()
        self.store = Store(home.database)
        self.work_wanted = threading.Event()
        self.refresh_wanted = threading.Event()  # with work_wanted: poll every feed, due or not
        self.stopping = threading.Event()

    @property
    def settings(self) -> Settings:
        return self.settings_file.current()

    @cached_property
    def models(self) -> "Shelf":
        from catchup.models.shelf import Shelf

        return Shelf(self.home, self.settings_file.current, self.store, self.clock, self.stopping)

    @cached_property
    def search(self) -> "Search":
        from catchup.analysis.search import Search

        return Search(self.store, self.models.embedder, lambda: self.clock().astimezone(self.settings.zone))

    @cached_property
    def runner(self) -> "Runner":
        from catchup.app.runs import new_runner

        return new_runner(self)

    def checker(self, judge: "Chat | None" = None) -> "FactChecker":
        from catchup.analysis.factcheck import FactChecker

        return FactChecker(self.models.entailment, judge)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stopping.set()
        if "runner" in vars(self):
            self.runner.join(seconds=5)
        self.store.database.close()
