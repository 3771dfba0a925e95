"""Search by words and meaning together."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from catchup.clock import Clock
from catchup.records import EVERYTHING, Article, Selection
from catchup.store import Store
from catchup.store.index import all_of, any_of, phrase


@dataclass(frozen=True, slots=True)
class Hit:
    article: Article
    passage: tuple[tuple[str, bool], ...]  # pieces of text, and whether each is marked


class Search:
    def __init__(self, store: Store, embedder: Callable[[], Any], clock: Clock) -> None:
        self._store = store

    def find(
        self, query: str, selection: Selection = EVERYTHING, *, limit: int = 20, offset: int = 0, exact: bool = False
    ) -> list[Hit]:
        ids = self.rank(query, selection, limit=limit, offset=offset, exact=exact)
        texts = self._store.articles.texts(ids)
        return [Hit(a, ((texts[a.id][:200], False),)) for a in self._store.articles.by_ids(ids)]

    def rank(
        self, query: str, selection: Selection = EVERYTHING, *, limit: int = 20, offset: int = 0, exact: bool = False
    ) -> list[int]:
        if not query.split():
            return []
        expression = (all_of if exact else any_of)(map(phrase, query.split()))
        scores = self._store.index.scores(expression, self._store.index.latest(expression, selection, 3000))
        return sorted(scores, key=scores.__getitem__, reverse=True)[offset : offset + limit]
