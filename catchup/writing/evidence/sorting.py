"""Which articles a post draws on: those about the topic, and those that only touch on it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from catchup.text.terms import terms
from catchup.writing.evidence import cues
from catchup.writing.evidence.sources import Reading
from catchup.writing.evidence.topic import Topic

MOST_CENTRAL = 14
MOST_PASSING = 10
SAME_DAYS = timedelta(days=3)
ONE_AFFAIR = timedelta(days=21)


def covers(reading: Reading, topic: Topic) -> bool:
    """Whether the topic is in this article at all: all its words together, or enough of them and its meaning."""
    closeness, meaning, relevance = reading.closeness, reading.meaning, reading.relevance
    if not _spells_it(reading, topic):
        return False
    if closeness > 0.95:
        return relevance >= 0.34 or any(topic.coverage(terms(sentence.text)) > 0.95 for sentence in reading.sentences)
    if meaning is None:
        return closeness >= 0.6 and relevance >= 0.4 and not topic.is_terse
    if topic.is_terse:
        return closeness >= 0.5 and meaning >= 0.62
    is_close = closeness + 1.5 * meaning >= 1.28 or (closeness >= 0.75 and meaning >= 0.3)
    return is_close and relevance >= (0.3 if meaning >= 0.6 else 0.34)


def sort_out(weighed: Sequence[Reading], topic: Topic) -> list[Reading]:
    """The articles that are mainly about the topic, if any are, and then the newest of those that mention it."""
    best = _best(weighed, topic)
    if best is None:
        return []
    weighed = [best, *(reading for reading in weighed if reading is not best and _spells_it(reading, topic))]
    dwelling = [reading for reading in weighed if best.relevance >= 0.3 and _dwells_on(reading, topic, best)]
    central = [reading for reading in dwelling if reading.relevance >= _needed(reading, topic, best) * best.relevance]
    # Of many reports, the one on how it ended must not be crowded out by those that name the topic more often.
    central = sorted(central, key=lambda reading: reading is not best and not _tells_an_ending(reading))[:MOST_CENTRAL]
    if len(central) == 1:
        central += [reading for reading in dwelling if reading not in central and _is_a_second_voice(reading, best)][:1]
    if not central:
        return []
    first = min(reading.article.date for reading in central) - ONE_AFFAIR
    passing = [r for r in weighed if r not in central and r.closeness >= 0.6 and r.article.date >= first]
    passing.sort(key=lambda reading: reading.article.date, reverse=True)
    return central + [replace(reading, central=False) for reading in passing[:MOST_PASSING]]


def _best(weighed: Sequence[Reading], topic: Topic) -> Reading | None:
    """Words match by chance more often than meanings do, and one article more often than two of the same days."""

    def score(reading: Reading) -> float:
        beside = (other.relevance for other in weighed if other is not reading and _apart(other, reading) <= SAME_DAYS)
        return reading.relevance + 0.35 * ((reading.meaning or 0) + max(beside, default=0.2))

    return next((reading for reading in sorted(weighed, key=score, reverse=True) if covers(reading, topic)), None)


def _needed(reading: Reading, topic: Topic, best: Reading) -> float:
    """The share of the best article's relevance that makes this one central too."""
    if reading is best or (best.article.story is not None and reading.article.story == best.article.story):
        return 0.35
    if reading.meaning is not None and reading.meaning < 0.75 * (best.meaning or 0):
        return math.inf
    if _apart(reading, best) <= ONE_AFFAIR:
        return 0.5 if reading.closeness > 0.95 else 0.7
    # The same words come back with another year's election or another month's figures.
    return 0.75 if topic.is_broad else math.inf


def _is_a_second_voice(reading: Reading, best: Reading) -> bool:
    """One is worth a looser fit."""
    is_of_its_days = _apart(reading, best) <= SAME_DAYS and (reading.meaning or 1) >= 0.4
    fits = reading.relevance >= (0.45 if is_of_its_days else 0.55) * best.relevance
    return fits and _apart(reading, best) <= ONE_AFFAIR


def _dwells_on(reading: Reading, topic: Topic, best: Reading) -> bool:
    """Whether it is about whoever in the topic the best article is about."""
    if reading.article.language != topic.language:
        return True
    has_the_names = (topic.names if topic.is_terse else topic.names & best.subjects) <= reading.subjects
    return has_the_names and (not topic.is_broad or topic.coverage(reading.subjects) >= 0.5)


def _spells_it(reading: Reading, topic: Topic) -> bool:
    """An article in another language was found by a translation of the topic."""
    spelled = (name.search(f"{reading.article.title} {reading.text}") for name in topic.spellings)
    return reading.article.language != topic.language or all(spelled)


def _tells_an_ending(reading: Reading) -> bool:
    return not set(terms(reading.article.title)).isdisjoint(terms(" ".join(cues.ENDINGS)))


def _apart(one: Reading, other: Reading) -> timedelta:
    return abs(one.article.date - other.article.date)
