"""Reading articles, and weighing how much each is about a topic."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from catchup.models.embedding import Embedder, Vectors
from catchup.records import Article
from catchup.store import Store
from catchup.text.prose import body_sentences
from catchup.text.sentences import Sentence
from catchup.text.terms import terms
from catchup.writing.evidence import cues
from catchup.writing.evidence.likeness import embedded
from catchup.writing.evidence.topic import Topic

LONGEST_READ = 40_000  # characters of one article
OPENING = 500
COMMENTARY = 0.35  # the share of its sentences in which a columnist is heard


@dataclass(frozen=True)
class Reading:
    article: Article
    text: str
    relevance: float = 1
    closeness: float = 1  # the most of the topic that any one stretch of it holds
    headline: float = 1  # the share of the topic that its title holds
    meaning: float | None = None  # the cosine of the topic and the article's opening
    central: bool = True  # mainly about the topic
    vector: Vectors | None = field(default=None, compare=False)  # of its opening

    @cached_property
    def sentences(self) -> list[Sentence]:
        return body_sentences(self.text, self.article.language or "en")

    @cached_property
    def subjects(self) -> set[str]:
        """A word that comes up once or twice, below the first lines, is not what an article is about."""
        top = " ".join([self.article.title, *(sentence.text for sentence in self.sentences[:2])])
        counts = Counter(terms(self.text))
        often = max(3, counts.total() / 300)
        return {*terms(top), *(term for term, count in counts.items() if count >= often)}

    @cached_property
    def is_commentary(self) -> bool:
        told = [cues.narration(sentence.text) for sentence in self.sentences[:30]]
        return sum(bool(cues.ASIDE.search(s) or cues.COLOUR.search(s)) for s in told) > COMMENTARY * len(told)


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
    for reading in _with_meanings(readings, topics, embedder):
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
        relevance = by_words if reading.meaning is None else 0.65 * by_words + 0.35 * reading.meaning
        headline = max(topic.coverage(title) for topic in topics)
        weighed.append(replace(reading, relevance=relevance, closeness=closeness, headline=headline))
    return sorted(weighed, key=lambda reading: reading.relevance, reverse=True)


def common_subject(readings: Sequence[Reading]) -> Vectors | None:
    """The direction that the best articles' openings have in common."""
    distinct = {reading.article.id: reading for reading in readings}.values()
    votes = [r.vector * r.relevance**4 for r in distinct if r.central and r.vector is not None]
    total: Vectors | None = np.sum(votes, axis=0) if votes else None
    return None if total is None else total / max(float(np.linalg.norm(total)), 1e-9)


def _with_meanings(readings: Sequence[Reading], topics: Sequence[Topic], embedder: Embedder | None) -> list[Reading]:
    """Where the model knows the language of both the topic and the article."""
    known: dict[int, Reading] = {}
    for topic in topics:
        same = [reading for reading in readings if reading.article.language == topic.language]
        openings = [f"{reading.article.title}. {reading.text[:OPENING]}" for reading in same]
        if same and (vectors := embedded([topic.text, *openings], [topic.language], embedder)) is not None:
            for reading, vector in zip(same, vectors[1:], strict=True):
                known[reading.article.id] = replace(reading, meaning=float(vector @ vectors[0]), vector=vector)
    return [known.get(reading.article.id, reading) for reading in readings]
