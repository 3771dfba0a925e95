"""Which articles a post draws on: those about the topic, and those that only touch on it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property

from catchup.models.embedding import Embedder
from catchup.records import Article
from catchup.store import Store
from catchup.text.prose import body_sentences
from catchup.text.sentences import Sentence
from catchup.text.terms import terms
from catchup.writing.evidence.likeness import embedded
from catchup.writing.evidence.topic import Topic

LONGEST_READ = 40_000  # characters of one article
OPENING = 500
MOST_CENTRAL = 14
MOST_PASSING = 10
ONE_EPISODE = timedelta(days=21)


@dataclass(frozen=True)
class Reading:
    article: Article
    text: str
    relevance: float = 1
    closeness: float = 1  # the most of the topic that any one stretch of it holds
    meaning: float | None = None  # the cosine of the topic and the article's opening
    central: bool = True  # mainly about the topic

    @cached_property
    def sentences(self) -> list[Sentence]:
        return body_sentences(self.text, self.article.language or "en")


def read(store: Store, ids: Sequence[int]) -> list[Reading]:
    """Each article once: a copy in a second feed is no second source."""
    distinct: dict[int, Article] = {}
    for article in store.articles.by_ids(dict.fromkeys(ids)):
        distinct.setdefault(article.copy_of or article.id, article)
    texts = store.articles.texts(article.id for article in distinct.values())
    return [Reading(article, texts[article.id][:LONGEST_READ]) for article in distinct.values()]


def weigh(readings: Sequence[Reading], topics: Sequence[Topic], embedder: Embedder | None) -> list[Reading]:
    """Best first. `topics` is one topic in several languages."""
    weighed = []
    for reading, meaning in zip(readings, _meanings(readings, topics, embedder), strict=True):
        title = terms(f"{reading.article.title} {reading.article.translated_title or ''}")
        found = terms(reading.text)
        opening, counts = {*title, *terms(reading.text[:OPENING])}, Counter(title * 2 + found)
        stretches = [{*title, *found[start : start + 80]} for start in range(0, len(found) + 1, 40)]
        by_words = max(
            (0.2 * topic.coverage(title) + 0.3 * topic.coverage(opening) + 0.5 * topic.emphasis(counts))
            * (0.75 + 0.25 * topic.phrasing(title + found))
            for topic in topics
        )
        closeness = max(topic.coverage(stretch) for topic in topics for stretch in stretches)
        relevance = by_words if meaning is None else 0.65 * by_words + 0.35 * meaning
        weighed.append(replace(reading, relevance=relevance, closeness=closeness, meaning=meaning))
    return sorted(weighed, key=lambda reading: reading.relevance, reverse=True)


def covers(reading: Reading, topic: Topic) -> bool:
    """Whether the topic is in this article at all: all its words together, or enough of them and its meaning."""
    if reading.closeness > 0.95:
        sentences = (topic.coverage(terms(sentence.text)) for sentence in reading.sentences)
        return reading.relevance >= 0.34 or any(share > 0.95 for share in sentences)
    terse = len(topic.weights) <= 3  # without any one of its words, "Apple buys Netflix" is another topic
    if reading.meaning is None:
        return reading.closeness >= 0.6 and reading.relevance >= 0.4 and not terse
    if terse:
        return reading.closeness >= 0.5 and reading.meaning >= 0.62
    return reading.closeness + 1.5 * reading.meaning >= 1.28 and reading.relevance >= 0.34


def sort_out(weighed: Sequence[Reading], topic: Topic) -> list[Reading]:
    """The articles that are mainly about the topic, then the newest of those that mention it. None if not covered."""
    best = next((reading for reading in weighed if covers(reading, topic)), None)
    if best is None:
        return []

    def is_central(reading: Reading) -> bool:
        # The same words come back with another year's election or another month's figures.
        near = abs(reading.article.date - best.article.date) <= ONE_EPISODE
        same_story = reading.article.story is not None and reading.article.story == best.article.story
        needed = 0.35 if same_story else 0.9 if not near else 0.5 if reading.closeness > 0.95 else 0.7
        return reading.relevance >= needed * best.relevance

    central = list(filter(is_central, weighed))[:MOST_CENTRAL] if best.relevance >= 0.3 else []
    if len(central) == 1:  # a second voice is worth a looser fit
        close = (r for r in weighed if r is not best and abs(r.article.date - best.article.date) <= ONE_EPISODE)
        central += [reading for reading in close if reading.relevance >= 0.55 * best.relevance][:1]
    first = min((reading.article.date for reading in central), default=best.article.date) - ONE_EPISODE
    passing = [r for r in weighed if r not in central and r.closeness >= 0.6 and r.article.date >= first]
    passing.sort(key=lambda reading: reading.article.date, reverse=True)
    return central + [replace(reading, central=False) for reading in passing[:MOST_PASSING]]


def _meanings(readings: Sequence[Reading], topics: Sequence[Topic], embedder: Embedder | None) -> list[float | None]:
    """The cosine of the topic and each article's opening, where the model knows both languages."""
    cosines: dict[int, float] = {}
    for topic in topics:
        same = [reading for reading in readings if reading.article.language == topic.language]
        openings = [f"{reading.article.title}. {reading.text[:OPENING]}" for reading in same]
        if same and (vectors := embedded([topic.text, *openings], [topic.language], embedder)) is not None:
            cosines |= {r.article.id: float(cosine) for r, cosine in zip(same, vectors[1:] @ vectors[0], strict=True)}
    return [cosines.get(reading.article.id) for reading in readings]
