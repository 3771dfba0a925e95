"""How much background work is waiting."""

from dataclasses import dataclass

from catchup.app import App


@dataclass(frozen=True, slots=True)
class Pending:
    feeds: int  # never checked yet
    pages: int
    analyses: int

    @property
    def busy(self) -> bool:
        return bool(self.feeds or self.pages or self.analyses)


def pending_work(app: App) -> Pending:
    store = app.store
    offline = store.notices.has("offline")
    return Pending(0 if offline else store.counts.unchecked_feeds(), store.pages.pending(), store.analyses.pending())
