"""Which articles a post draws on: those about the topic, and those that only touch on it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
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
MOST_CENTRAL = 14
MOST_PASSING = 10
SAME_DAYS, ONE_AFFAIR = timedelta(days=3), timedelta(days=21)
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
        return {*terms(top), *(term for term, count in Counter(terms(self.text)).items() if count >= 3)}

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


def covers(reading: Reading, topic: Topic) -> bool:
    """Whether the topic is in this article at all: all its words together, or enough of them and its meaning."""
    if not _names(reading, topic):
        return False
    if reading.closeness > 0.95:
        sentences = (topic.coverage(terms(sentence.text)) for sentence in reading.sentences)
        return reading.relevance >= 0.34 or any(share > 0.95 for share in sentences)
    if reading.meaning is None:
        return reading.closeness >= 0.6 and reading.relevance >= 0.4 and not topic.is_terse
    if topic.is_terse:
        return reading.closeness >= 0.5 and reading.meaning >= 0.62
    if reading.closeness >= 0.75 and reading.meaning >= 0.3:
        return reading.relevance >= 0.34
    return reading.closeness + 1.5 * reading.meaning >= 1.28 and reading.relevance >= (
        0.3 if reading.meaning >= 0.6 else 0.34
    )


def sort_out(weighed: Sequence[Reading], topic: Topic) -> list[Reading]:
    """The articles that are mainly about the topic, then the newest of those that mention it. None if not covered."""
    best = _best(weighed, topic)
    if best is None:
        return []
    weighed = [best, *(reading for reading in weighed if reading is not best and _names(reading, topic))]

    def fits(reading: Reading, share: float) -> bool:
        return reading.relevance >= share * best.relevance and _dwells_on(reading, topic, best)

    def is_near(reading: Reading) -> bool:
        return abs(reading.article.date - best.article.date) <= ONE_AFFAIR

    def is_of_its_days(reading: Reading) -> bool:
        return abs(reading.article.date - best.article.date) <= SAME_DAYS and (reading.meaning or 1) >= 0.4

    def is_central(reading: Reading) -> bool:
        if reading.article.story is not None and reading.article.story == best.article.story:
            return fits(reading, 0.35)
        if reading.meaning is not None and reading.meaning < 0.75 * (best.meaning or 0):
            return False
        if is_near(reading):
            return fits(reading, 0.5 if reading.closeness > 0.95 else 0.7)
        # The same words come back with another year's election or another month's figures.
        return topic.is_broad and fits(reading, 0.75)

    central = list(filter(is_central, weighed))[:MOST_CENTRAL] if best.relevance >= 0.3 else []
    if len(central) == 1:  # a second voice is worth a looser fit
        central += [
            r for r in weighed if r not in central and is_near(r) and fits(r, 0.45 if is_of_its_days(r) else 0.55)
        ][:1]
    first = min((reading.article.date for reading in central), default=best.article.date) - ONE_AFFAIR
    passing = [r for r in weighed if r not in central and r.closeness >= 0.6 and r.article.date >= first]
    passing.sort(key=lambda reading: reading.article.date, reverse=True)
    return central + [replace(reading, central=False) for reading in passing[:MOST_PASSING]]


def _best(weighed: Sequence[Reading], topic: Topic) -> Reading | None:
    """Words match by chance more often than meanings do, and one article more often than two of the same days."""

    def score(reading: Reading) -> float:
        beside = (r for r in weighed if r is not reading and abs(r.article.date - reading.article.date) <= SAME_DAYS)
        return (
            reading.relevance + 0.35 * (reading.meaning or 0) + 0.35 * max((r.relevance for r in beside), default=0.2)
        )

    return next((reading for reading in sorted(weighed, key=score, reverse=True) if covers(reading, topic)), None)


def _names(reading: Reading, topic: Topic) -> bool:
    """An article in another language was found by a translation of the topic."""
    spelled = (name.search(f"{reading.article.title} {reading.text}") for name in topic.spellings)
    return reading.article.language != topic.language or all(spelled)


def common_subject(readings: Sequence[Reading]) -> Vectors | None:
    """The direction that the best articles' openings have in common."""
    distinct = {reading.article.id: reading for reading in readings}.values()
    votes = [r.vector * r.relevance**4 for r in distinct if r.central and r.vector is not None]
    total: Vectors | None = np.sum(votes, axis=0) if votes else None
    return None if total is None else total / max(float(np.linalg.norm(total)), 1e-9)


def _dwells_on(reading: Reading, topic: Topic, best: Reading) -> bool:
    """Whether it is about whoever in the topic the best article is about."""
    if reading.article.language != topic.language:
        return True
    has_the_names = topic.names & best.subjects <= reading.subjects
    return has_the_names and (not topic.is_broad or topic.coverage(reading.subjects) >= 0.5)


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
