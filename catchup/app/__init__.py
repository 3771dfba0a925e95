"""Opens a home and wires the parts together. Each part is imported when first used, so commands start quickly."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from catchup.clock import Clock, utc_now
from catchup.home import Home
from catchup.settings.file import SettingsFile
from catchup.settings.schema import Settings
from catchup.store import Store
from catchup.visits import Visits

if TYPE_CHECKING:
    from catchup.analysis.factcheck import FactChecker
    from catchup.analysis.search import Search
    from catchup.models.chat import Chat
    from catchup.models.shelf import Shelf
    from catchup.writing.runner import Runner

Part = TypeVar("Part")


class _BuiltOnce(Generic[Part]):
    """A cached_property that threads share: from Python 3.12, those that arrive together would each build their own."""

    _building = threading.RLock()

    def __init__(self, build: Callable[[Any], Part]) -> None:
        self._build = build

    def __get__(self, app: object, _: type | None = None) -> Part:
        with self._building:
            parts: dict[str, Part] = vars(app)
            if (name := self._build.__name__) not in parts:
                parts[name] = self._build(app)
            return parts[name]


class App:
    def __init__(self, home: Home, clock: Clock = utc_now) -> None:
        home.create()
        self.home = home
        self.clock = clock
        self.settings_file = SettingsFile(home)
        self.settings_file.current()
        self.store = Store(home.database)
        self.work_wanted = threading.Event()
        self.visits = Visits()
        self.stopping = threading.Event()

    @property
    def settings(self) -> Settings:
        return self.settings_file.current()

    @_BuiltOnce
    def models(self) -> "Shelf":
        from catchup.models.shelf import Shelf

        return Shelf(self.home, self.settings_file.current, self.store, self.clock, self.stopping)

    @_BuiltOnce
    def search(self) -> "Search":
        from catchup.analysis.search import Search

        return Search(self.store, self.models.embedder, lambda: self.clock().astimezone(self.settings.zone))

    @_BuiltOnce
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
