"""Filling a library in bulk. It goes through the store, but with made-up analysis and vectors."""

import math
import random
from collections import Counter
from collections.abc import Sequence

import numpy as np

from benchmarks.news import Event, News, Report
from catchup.analysis.analyst import OPENING_SENTENCES, edition_of
from catchup.analysis.meaning import meaning_of
from catchup.analysis.stories import KEYS, TERMS
from catchup.analysis.vocabulary import known_topics
from catchup.app import App, subscriptions
from catchup.clock import from_seconds
from catchup.records import Body, Entry, Traits
from catchup.store.analyses import Analysis, Summary
from catchup.store.arrivals import Arrival
from catchup.text.compression import pack_body
from catchup.text.terms import stem

READ_SHARE = 0.7
STARRED_SHARE = 0.002
WORDS_A_SENTENCE = 20
TOPICS = list(known_topics())


def fill(app: App, news: News, numbers: range, sentences: int) -> None:
    subscriptions.sync(app)
    app.models.download()
    chance = random.Random(numbers.stop)
    app.store.database.read("pragma cache_size = -500000")
    for reports in news.days(numbers, sentences):
        with app.store.database.write():
            arrivals = [arrival(report, read=chance.random() < READ_SHARE) for report in reports]
            ids = app.store.arrivals.add(arrivals, from_seconds(reports[-1].date))
            _pretend_to_analyse(app, ids, reports, chance)
            app.store.marks.set([n for n in ids if chance.random() < STARRED_SHARE], starred=True)
    if numbers:
        app.store.analyses.count({"en": len(numbers)}, _term_counts(news, len(numbers), sentences))


def arrival(report: Report, *, read: bool = False) -> Arrival:
    digest = hash((report.number, report.date))
    traits = Traits(guid=digest, link=digest, title=digest, published=report.date, content=digest)
    body = pack_body(Body(report.html, report.text))
    entry = Entry(traits, digest, report.url, report.title, None, None, None, body, teaser=False)
    return Arrival(report.feed + 1, entry, report.date, read=read, wants_page=False)


def _pretend_to_analyse(app: App, ids: Sequence[int], reports: Sequence[Report], chance: random.Random) -> None:
    """Writes as many rows and bytes as the real analysis does."""
    store, meaning = app.store, meaning_of(app.models.embedder())
    edition = edition_of(meaning.name, app.settings.topics)
    noise = np.random.default_rng(chance.getrandbits(32))
    vectors = dict(zip(ids, noise.standard_normal((len(ids), meaning.embedder.dimensions), np.float32), strict=True))
    stories: dict[Event, int] = {}
    for article, report in zip(store.articles.by_ids(ids), reports, strict=True):
        story = stories.setdefault(report.event, article.id)
        vectors[article.id] += vectors[story]
        analysis = Analysis("en", 3, TOPICS[story % len(TOPICS)], report.event.names, story)
        store.analyses.save(article, analysis, Summary(" ".join(report.paragraphs[:2])[:350]))
        keys = {chance.getrandbits(32) for _ in range(KEYS)}
        store.stories.put(article, chance.getrandbits(63), bytes(6 * TERMS), keys, edition)
    store.vectors.put(meaning.space, vectors)


def _term_counts(news: News, articles: int, sentences: int) -> dict[str, int]:
    """How many articles would hold each word. Each opening sentence is counted too, and is one of a kind."""
    uses: Counter[str] = Counter()
    for word, frequency in news.frequencies.items():
        uses[stem(word)] += frequency * sentences * WORDS_A_SENTENCE
    counts = {term: round(articles * (1 - math.exp(-expected))) for term, expected in uses.items()}
    return counts | dict.fromkeys((f"opening {n}" for n in range(articles * OPENING_SENTENCES)), 1)
