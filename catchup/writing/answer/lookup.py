"""The lookup step: the passages that answer a question, or a refusal when the articles do not know."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from catchup.analysis.wishes import wishes
from catchup.records import Selection
from catchup.store import Store
from catchup.store.index import all_of, any_of, phrase
from catchup.text.outlets import outlet_name
from catchup.text.terms import terms
from catchup.writing.answer.excerpts import Excerpt, best_excerpts, excerpts
from catchup.writing.answer.grounds import (
    LONG_QUESTION,
    NOT_KNOWN,
    NOTHING_MORE,
    QUOTED,
    SHORT_QUESTION,
    Grounds,
    answers,
    is_new,
    varied,
)
from catchup.writing.answer.overview import overview, surveyed
from catchup.writing.answer.question import Clause, Question, clauses, gist, named_outlets, names
from catchup.writing.evidence.sources import Reading, read, weigh
from catchup.writing.evidence.topic import Topic
from catchup.writing.steps import Context, Refusal

ARTICLES_A_SEARCH, ARTICLES_AN_OUTLET = 8, 3
CLOSELY_READ = 5  # articles for each clause
LATEST_MENTIONS = 4
MATCHES_SCORED = 500
MOST_PASSAGES = 6
NEAR_MISSES = 3


def lookup(context: Context, question: Question) -> Grounds:
    """Find the passages that answer the question."""
    known = outlets(context.store)
    named = {name: known[name] for name in named_outlets(question.subject, known)}
    whole = Clause(question.subject, gist(question.subject, named), frozenset(named))
    if selections := surveyed(context, question, whole.words, _feeds(whole, named)):
        return overview(context, question, selections)

    parts = clauses(question.subject, whole.outlets)
    readings = _readings(context, question, whole, {part.words: _feeds(part, named) for part in parts})
    if named and len(parts) == 1:
        readings = [reading for reading in readings if reading.article.feed_id in _feeds(whole, named)]
    leanings = _leanings(context, question, whole, readings)
    found = [_best_for(context, question, part, readings, leanings, _feeds(part, named)) for part in parts]
    doubtful = not all(_is_known(context.store, name) for name in names(question.subject, named))
    # "Tell me more" asks for nothing in particular, so it is as easily met as a long question.
    length = LONG_QUESTION if question.told and not question.adds else len(terms(whole.words))
    answered = [best for best in found if any(answers(e, length, doubtful=doubtful) for e in best[:QUOTED])]
    if not answered or (doubtful and len(parts) > 1):
        near = dict.fromkeys(e.passage.source.title for best in found for e in best if e.relevance >= 0.25)
        raise Refusal(NOTHING_MORE) if question.told else Refusal(NOT_KNOWN, list(near)[:NEAR_MISSES])
    quoted = 1 if wishes(context.store).short_answers else QUOTED
    return Grounds(varied(answered, MOST_PASSAGES), max(quoted, len(answered)))


def outlets(store: Store) -> dict[str, set[int]]:
    """The feeds that go by each name."""
    feeds: dict[str, set[int]] = {}
    for feed in store.feeds.subscribed():
        for name in filter(None, (feed.title, outlet_name(feed.title))):
            feeds.setdefault(name, set()).add(feed.id)
    return feeds


def _feeds(part: Clause, named: Mapping[str, set[int]]) -> set[int]:
    return {feed_id for outlet in part.outlets for feed_id in named[outlet]}


def _readings(context: Context, question: Question, whole: Clause, queries: Mapping[str, set[int]]) -> list[Reading]:
    """Each clause's query is tried on the feeds that it names, or else on the whole library."""
    selection = Selection(since=question.since, muted=False)
    ids = list(question.article_ids)
    for query in dict.fromkeys([whole.words, *(query for query, feed_ids in queries.items() if not feed_ids)]):
        ids += _search(context, query, selection, ARTICLES_A_SEARCH * (3 if question.other_outlets_than else 1))
    # How a story ended is often told in passing, in an article that ranks low.
    ids += context.store.index.latest(all_of(map(phrase, whole.words.split())), selection, LATEST_MENTIONS)
    for query, feed_ids in queries.items():
        for feed_id in feed_ids:
            ids += _search(context, query, replace(selection, feed_id=feed_id), ARTICLES_AN_OUTLET)
    readings = read(context.store, ids)
    return [r for r in readings if outlet_name(r.article.feed_title) not in question.other_outlets_than]


def _search(context: Context, query: str, selection: Selection, limit: int) -> list[int]:
    """A search wants most of its words, and no article has most of a long question's: then the rarest have to do."""
    found, index = context.tools.search.rank(query, selection, limit=limit), context.store.index
    if len(found) >= limit or len(terms(query)) <= SHORT_QUESTION:
        return found
    frequencies = {word: count for word in query.split() if (count := index.frequency(word))}
    if not frequencies:
        return found
    rarest = any_of(map(phrase, sorted(frequencies, key=frequencies.__getitem__)[:SHORT_QUESTION]))
    scores = index.scores(any_of(map(phrase, frequencies)), index.latest(rarest, selection, MATCHES_SCORED))
    return list(dict.fromkeys([*found, *sorted(scores, key=scores.__getitem__, reverse=True)]))[:limit]


def _leanings(context: Context, question: Question, whole: Clause, readings: Sequence[Reading]) -> dict[int, float]:
    """What speaks for each article, whichever clause it is read for."""
    return {
        reading.article.id: 0.3 * reading.relevance + 0.2 * (reading.article.id in question.article_ids)
        for reading in weigh(readings, [Topic.of(whole.words, context.store)], None)
    }


def _best_for(
    context: Context,
    question: Question,
    part: Clause,
    readings: Sequence[Reading],
    leanings: Mapping[int, float],
    feed_ids: set[int],
) -> list[Excerpt]:
    topic, wished = Topic.of(part.words, context.store), wishes(context.store)
    relevance = _closest(weigh(readings, [topic], None), leanings, feed_ids)
    closest = [reading for reading in readings if reading.article.id in relevance]
    added, told = set(terms(question.adds)), [citation.quote for citation in question.told]
    # The latest word counts for a little more, and what is unwanted is told only when nothing else comes close.
    bias = {
        reading.article.id: 0.1 * lateness / len(closest) - 0.7 * wished.leaves_out(reading.article)
        for lateness, reading in enumerate(sorted(closest, key=lambda reading: reading.article.date))
    }
    found = [
        replace(excerpt, worth=excerpt.worth + bias[reading.article.id])
        for reading in closest
        for excerpt in excerpts(reading, topic, question.text, relevance[reading.article.id])
        if not added or added.intersection(terms(excerpt.passage.text))
        if is_new(excerpt.passage.text, told)
    ]
    return best_excerpts(found, topic, part.text, context.tools.models.embedder())


def _closest(weighed: Sequence[Reading], leanings: Mapping[int, float], feed_ids: set[int]) -> dict[int, float]:
    """The relevance of those worth reading closely: the best, and the latest that hold the whole clause."""
    relevance = {
        r.article.id: 0.7 * r.relevance + leanings[r.article.id] + 0.25 * (r.article.feed_id in feed_ids)
        for r in weighed
    }
    best = sorted(relevance, key=relevance.__getitem__)[-CLOSELY_READ:]
    latest = sorted((r.article.date, r.article.id) for r in weighed if r.closeness > 0.95)[-LATEST_MENTIONS:]
    return {article_id: relevance[article_id] for article_id in [*best, *(article_id for _, article_id in latest)]}


def _is_known(store: Store, name: str) -> bool:
    return bool(store.index.latest(all_of(map(phrase, name.split())), Selection(), 1))
