"""Search by words and meaning together.

Only a bounded set of candidates is ever scored, so a search costs about the same in a library of any size.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from catchup.analysis.breadth import broad_terms
from catchup.analysis.query import Query, Term, parse_query
from catchup.analysis.snippets import Marker, Snippet
from catchup.clock import Clock
from catchup.models.errors import ModelUnavailable
from catchup.records import EVERYTHING, Article, Selection
from catchup.store import Store
from catchup.store.index import all_of, any_of, in_title, phrase, without

if TYPE_CHECKING:
    from catchup.analysis.meaning import Sense
    from catchup.models.embedding import Embedder

LATEST = 1000  # matches of all the words
LATEST_OF_EACH = 300  # matches of one word, and matches in titles
NEAREST = 300  # by meaning
SHORTLIST = 300  # the best by words, which are measured by meaning too
FEW_ARTICLES = 2000  # a selection this small is searched whole

MEANING_WEIGHT = 3.5  # beside 1 for the best score by words
STORY_WEIGHT = 0.4  # how far an article is drawn up to the best of its story
FRESHNESS_WEIGHT = 0.05
UNSCORED, UNSCORED_IN_TITLE = 0.1, 0.2  # about what BM25 gives a very common word
MONTH = 30 * 86_400
LOOK_UP = 2  # in a query of so few words, every article that holds them comes first
ENOUGH_OF_THE_WORDS = 0.45
CLOSE_ENOUGH, CLOSE_ENOUGH_WITH_NO_WORD = 0.3, 0.37


@dataclass(frozen=True, slots=True)
class Hit:
    article: Article
    passage: Snippet


@dataclass(frozen=True, slots=True)
class WordScores:
    scores: Mapping[int, float]  # the best is 1
    enough: Collection[int]  # hold most of what the query says
    first: Collection[int]  # go ahead of all others


class Search:
    def __init__(self, store: Store, embedder: Callable[[], "Embedder | None"], clock: Clock) -> None:
        self._store, self._index, self._embedder, self._clock = store, store.index, embedder, clock

    def find(
        self, query: str, selection: Selection = EVERYTHING, *, limit: int = 20, offset: int = 0, exact: bool = False
    ) -> list[Hit]:
        ids = self.rank(query, selection, limit=limit, offset=offset, exact=exact)
        marker, texts = Marker(parse_query(query, self._clock()).pieces), self._store.articles.texts(ids)
        return [_hit(article, texts.get(article.id, ""), marker) for article in self._store.articles.by_ids(ids)]

    def rank(
        self, query: str, selection: Selection = EVERYTHING, *, limit: int = 20, offset: int = 0, exact: bool = False
    ) -> list[int]:
        """With `exact`, only articles that hold every word."""
        parsed, wanted = parse_query(query, self._clock()), offset + limit
        narrowed = self._narrowed(selection, parsed)
        if parsed.is_empty or narrowed is None:
            return []
        if not parsed.wanted:
            return self._listed(parsed, narrowed, wanted)[offset:]
        return self._ranked(parsed, narrowed, wanted, exact)[offset:wanted]

    def _narrowed(self, selection: Selection, query: Query) -> Selection | None:
        """None if a filter names something that is not there."""
        given: dict[str, Any] = {"state": query.state, "since": query.since, "until": query.until}
        for kind, name in query.names.items():
            if (found := self._index.named(kind, name)) is None:
                return None
            given["feed_id" if kind == "feed" else kind] = found
        return replace(selection, **{key: value for key, value in given.items() if value is not None})

    def _listed(self, query: Query, selection: Selection, wanted: int) -> list[int]:
        """With filters and no words: the newest."""
        ids = self._index.newest(selection, wanted + FEW_ARTICLES * bool(query.unwanted))
        allowed = self._allowed(query, ids)
        return [article_id for article_id in ids if article_id in allowed][:wanted]

    def _ranked(self, query: Query, selection: Selection, wanted: int, exact: bool) -> list[int]:
        if exact:
            query = replace(query, required=query.telling)
        sense = None if exact else self._sense(query)
        query = replace(query, broad=broad_terms(query, self._store))
        candidates, near = self._candidates(query, selection, sense, wanted)
        by_words = self._by_words(query, candidates)
        best = sorted(by_words.scores, key=lambda n: (n in by_words.first, by_words.scores[n], n), reverse=True)
        listed = self._index.selected({*best[: max(SHORTLIST, wanted)], *candidates.intersection(near)}, selection)
        by_meaning = sense.closeness_of(self._store.vectors, listed) if sense else {}
        scores = _fused(by_words, by_meaning, listed, self._clock().timestamp())
        return sorted(scores, key=lambda n: (n in by_words.first, scores[n], n), reverse=True)

    def _candidates(
        self, query: Query, selection: Selection, sense: "Sense | None", wanted: int
    ) -> tuple[set[int], Collection[int]]:
        """Those to be measured by words, and those to be measured by meaning whatever their words."""
        if selection != EVERYTHING and len(few := self._index.newest(selection, FEW_ARTICLES)) < FEW_ARTICLES:
            return self._allowed(query, few), few
        found = self._latest(query, selection, wanted)
        near = sense.near(self._store.vectors, NEAREST) if sense else ()
        return found if query.has_broad_condition else found | self._allowed(query, set(near) - found), near

    def _latest(self, query: Query, selection: Selection, wanted: int) -> set[int]:
        """The latest that hold all the words, and those that hold each: of a rare word, that is all of them."""
        scope, optional = self._index.within(selection), [term for term in query.scored if term not in query.required]

        def latest(expression: str, limit: int) -> list[int]:
            return scope.latest(without(expression, _any(query.unwanted)) if query.unwanted else expression, limit)

        everything = _all([*query.required, *(optional if query.broad else query.telling)])
        found = set(latest(everything, max(LATEST, wanted)))
        if len(found) >= LATEST and not query.has_broad_condition:
            found.update(latest(in_title(everything), LATEST_OF_EACH))
        if query.has_broad_condition:  # every search pays for that again, so one has to do
            each = {_all(query.required) if query.required else _any(optional)}
        else:
            each = {_all([*query.required, term]) for term in query.scored}
        return found.union(*(latest(expression, LATEST_OF_EACH) for expression in each - {everything}))

    def _allowed(self, query: Query, ids: Collection[int]) -> set[int]:
        allowed = self._index.matching(_all(query.required), ids) if query.required else set(ids)
        return allowed - self._index.matching(_any(query.unwanted), allowed) if query.unwanted else allowed

    def _by_words(self, query: Query, candidates: Collection[int]) -> WordScores:
        each = [self._index.scores(_expression(term), candidates) for term in query.scored]
        if unscored := [term for term in query.required if term in query.broad]:
            each.append(self._by_titles(unscored, candidates))
        # A word says as much as its best match scores, and one that is nowhere is as rare as can be.
        weights = [
            1 + max(found.values(), default=1.5 * math.log(self._store.articles.last_id() + 1)) for found in each
        ]
        scores: defaultdict[int, float] = defaultdict(float)
        held: defaultdict[int, float] = defaultdict(float)
        for found, weight in zip(each, weights, strict=True):
            for article_id, score in found.items():
                scores[article_id] += score
                held[article_id] += weight / sum(weights)
        whole = [article_id for article_id, share in held.items() if share > 0.999]
        if len(query.telling) > LOOK_UP:
            whole = list(self._index.matching(phrase(query.text), whole))
        elif query.scored != query.telling and query.required != query.telling:
            whole = list(self._index.matching(_all(query.telling), whole))
        top = max(scores.values(), default=1)
        enough = candidates if query.required else {n for n, share in held.items() if share >= ENOUGH_OF_THE_WORDS}
        return WordScores({article_id: score / top for article_id, score in scores.items()}, enough, set(whole))

    def _by_titles(self, terms: list[Term], holders: Collection[int]) -> dict[int, float]:
        """Stands in for the scores of terms that are too common to be scored, and reads nothing of the index."""
        marker, articles = Marker(terms), self._store.articles.by_ids(holders)
        return {article.id: UNSCORED_IN_TITLE if marker.snippet(article.title) else UNSCORED for article in articles}

    def _sense(self, query: Query) -> "Sense | None":
        """What the query means, if there is anything to compare that with."""
        if not self._store.vectors.exist():
            return None
        from catchup.analysis.meaning import meaning_of

        try:
            return meaning_of(embedder).of_query(query.text) if (embedder := self._embedder()) else None
        except ModelUnavailable:
            return None


def _fused(
    by_words: WordScores, by_meaning: Mapping[int, float], listed: Mapping[int, tuple[int, int | None]], now: float
) -> dict[int, float]:
    """The scores of those that are worth showing. An article with no vector is taken to mean what its words say."""
    needed = CLOSE_ENOUGH if by_words.scores else CLOSE_ENOUGH_WITH_NO_WORD
    closest = max(by_meaning.values(), default=0)
    scores: dict[int, float] = {}
    best_of_story: defaultdict[int, float] = defaultdict(float)
    for article_id, (date, story) in listed.items():
        if article_id in by_words.enough or by_meaning.get(article_id, 0) >= needed:
            score = by_words.scores.get(article_id, 0)
            score += MEANING_WEIGHT * by_meaning.get(article_id, 0.9 * closest * score)
            scores[article_id] = score + FRESHNESS_WEIGHT * 0.5 ** (max(0, now - date) / MONTH)
            best_of_story[story or article_id] = max(best_of_story[story or article_id], scores[article_id])
    return {n: score + STORY_WEIGHT * (best_of_story[listed[n][1] or n] - score) for n, score in scores.items()}


def _hit(article: Article, text: str, marker: Marker) -> Hit:
    summary = article.summary or ""
    return Hit(article, marker.snippet(text, summary) or ((summary or " ".join(text[:240].split()), False),))


def _expression(term: Term) -> str:
    return phrase(term.text, prefix=term.prefix)


def _all(terms: Iterable[Term]) -> str:
    return all_of(map(_expression, dict.fromkeys(terms)))


def _any(terms: Iterable[Term]) -> str:
    return any_of(map(_expression, terms))
