"""The lookup step: the passages that answer a question, or a refusal when the articles do not know."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from catchup.analysis.wishes import wishes
from catchup.records import Selection
from catchup.store import Store
from catchup.store.index import all_of, phrase
from catchup.text.terms import terms
from catchup.writing.answer.excerpts import Excerpt, best_excerpts, excerpts
from catchup.writing.answer.grounds import NOT_KNOWN, NOTHING_MORE, QUOTED, Grounds, answers, is_new, varied
from catchup.writing.answer.overview import overview, surveyed
from catchup.writing.answer.question import Clause, Question, clauses, gist, named_outlets, names
from catchup.writing.blog.candidates import outlet_name
from catchup.writing.blog.sources import Reading, read, weigh
from catchup.writing.blog.topic import Topic
from catchup.writing.steps import Context, Refusal

ARTICLES_A_SEARCH, ARTICLES_AN_OUTLET = 8, 3
CLOSELY_READ = 5  # articles for each clause
LATEST_MENTIONS = 4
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
    answered = [
        best for best in found if any(answers(e, len(terms(whole.words)), doubtful=doubtful) for e in best[:QUOTED])
    ]
    if not answered:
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
    search, selection = context.tools.search, Selection(since=question.since, muted=False)
    ids = list(question.article_ids)
    for query in dict.fromkeys([whole.words, *(query for query, feed_ids in queries.items() if not feed_ids)]):
        ids += search.rank(query, selection, limit=ARTICLES_A_SEARCH * (3 if question.other_outlets_than else 1))
    # How a story ended is often told in passing, in an article that ranks low.
    ids += context.store.index.latest(all_of(map(phrase, whole.words.split())), selection, LATEST_MENTIONS)
    for query, feed_ids in queries.items():
        for feed_id in feed_ids:
            ids += search.rank(query, replace(selection, feed_id=feed_id), limit=ARTICLES_AN_OUTLET)
    readings = read(context.store, ids)
    return [r for r in readings if outlet_name(r.article.feed_title) not in question.other_outlets_than]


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
    weighed = weigh(readings, [topic], None)
    relevance = {
        r.article.id: 0.7 * r.relevance + leanings[r.article.id] + 0.25 * (r.article.feed_id in feed_ids)
        for r in weighed
    }
    mentions = sorted((r.article.date, r.article.id) for r in weighed if r.closeness > 0.95)[-LATEST_MENTIONS:]
    chosen = {
        *sorted(relevance, key=relevance.__getitem__)[-CLOSELY_READ:],
        *(article_id for _, article_id in mentions),
    }
    closest = [reading for reading in readings if reading.article.id in chosen]
    added, told = set(terms(question.adds)), [citation.quote for citation in question.told]
    unwanted = {reading.article.id for reading in closest if wished.leaves_out(reading.article)}
    found = [
        # What the user does not want to hear of is told only when nothing else comes close.
        replace(excerpt, worth=excerpt.worth - 0.7 * (reading.article.id in unwanted))
        for reading in closest
        for excerpt in excerpts(reading, topic, question.text, relevance[reading.article.id])
        if not added or added.intersection(terms(excerpt.passage.text))
        if is_new(excerpt.passage.text, told)
    ]
    return best_excerpts(found, topic, part.text, context.tools.models.embedder())


def _is_known(store: Store, name: str) -> bool:
    return bool(store.index.latest(all_of(map(phrase, name.split())), Selection(), 1))
