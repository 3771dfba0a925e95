"""The sentences that could serve as evidence, and what each is worth."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from catchup.records import Article
from catchup.store.posts import Reference
from catchup.text.outlets import outlet_name
from catchup.text.sentences import Sentence
from catchup.text.terms import length_in_words, terms
from catchup.writing.evidence import cues
from catchup.writing.evidence.likeness import word_vectors
from catchup.writing.evidence.sources import Reading
from catchup.writing.evidence.speakers import opening_surname, speaker_of
from catchup.writing.evidence.topic import Topic
from catchup.writing.material import Passage, Role

SHORTEST, LONGEST = 9, 60  # words in a sentence
LONGEST_PASSAGE = 75
SENTENCES_AN_ARTICLE = 90


@dataclass(frozen=True)
class Candidate:
    passage: Passage
    reading: Reading
    opening: str  # the passage's first sentence, without what it quotes
    place: int  # how many sentences into its article
    coverage: float  # of the topic
    headline: float  # the share of its article's headline that it holds
    names_a_stranger: bool  # it opens with a bare surname that is not in the topic
    centrality: float = 0  # how much it is about what the central articles are about, the best being 1
    echo: float = 0  # how closely other articles say the same
    standing: float = 0  # the share of the other articles that name its speaker

    @cached_property
    def worth(self) -> float:
        """For choosing among candidates; the weights were set by reading posts."""
        told = self.passage.text
        return (
            0.25 * self.coverage
            + 0.6 * self.headline * self.reading.central
            + 0.5 * self.centrality
            + 1.0 * self.echo
            + 0.8 * self.reading.relevance
            + 0.7 * self.reading.central / (1 + self.place / 4)
            + 0.7 * math.sqrt(self.standing)
            + 0.1 * bool(cues.SPEECH.search(self.opening))
            + 0.35 * bool(cues.ON_THE_RECORD.search(self.opening))
            + 0.2 * bool(cues.PAST.search(self.opening))
            + 0.1 * any(map(str.isdigit, told))
            - 0.25 * (length_in_words(told) < 15)
            - 0.7 * self.names_a_stranger
            - 0.35 * (self.place > 0 and _names_nothing(self.opening))
        )


def reference(article: Article) -> Reference:
    return Reference(article.id, article.url, article.title, outlet_name(article.feed_title), article.date)


def candidates(readings: Sequence[Reading], topics: Sequence[Topic]) -> list[Candidate]:
    """Every passage that stands alone and is on the topic, best first."""
    blurbs = _standing_blurbs(readings)
    found = [candidate for reading in readings for candidate in _passages(reading, topics, blurbs)]
    on_topic = [c for c in _compared(found, readings, topics) if _is_on_topic(c)]
    return sorted(on_topic, key=lambda candidate: candidate.worth, reverse=True)


def _is_on_topic(candidate: Candidate) -> bool:
    opens = candidate.reading.central and candidate.place < 2
    return candidate.coverage >= 0.6 or candidate.coverage + candidate.centrality >= (0.3 if opens else 0.4)


def _names_nothing(sentence: str) -> bool:
    """“The company denied the claim” leaves the reader to guess."""
    return bool(re.match(r"The(?: [a-z][\w’'-]*,?){4}", sentence))


def _standing_blurbs(readings: Sequence[Reading]) -> set[str]:
    """What one outlet puts word for word into article after article. Two articles may be one report, updated."""
    counts = Counter((r.article.feed_id, sentence.text) for r in readings for sentence in r.sentences)
    return {text for (_, text), count in counts.items() if count > 2}


def _passages(reading: Reading, topics: Sequence[Topic], blurbs: set[str]) -> Iterator[Candidate]:
    sentences, article = reading.sentences, reading.article
    headline = set(terms(article.title))
    usable = [sentence.text not in blurbs and _is_report(sentence.text) for sentence in sentences]
    for place, sentence in enumerate(sentences[: SENTENCES_AN_ARTICLE if reading.central else None]):
        answers_a_question = reading.text.endswith("? ", 0, sentence.start)
        if (
            answers_a_question
            or not usable[place]
            or length_in_words(sentence.text) < SHORTEST
            or cues.dangles(sentence.text)
        ):
            continue
        said = set(terms(sentence.text))
        coverage = max((topic.coverage(said) for topic in topics), default=0)
        if not reading.central and (coverage < 0.6 or not any(t.phrasing(terms(sentence.text)) for t in topics)):
            continue
        end = sentence.end
        if (
            place + 1 < len(sentences)
            and usable[place + 1]
            and _continues(sentence, sentences[place + 1], reading.text)
        ):
            end = sentences[place + 1].end
        opening = cues.narration(sentence.text)
        text = reading.text[sentence.start : end]
        language, speaker = article.language or "en", speaker_of(sentence.text, reading.text)
        passage = Passage(reference(article), text, sentence.start, language, article.story, _role(opening), speaker)
        surname = "" if speaker else opening_surname(sentence.text, reading.text)
        stranger = bool(surname) and not any(topic.coverage(terms(surname)) > 0.45 for topic in topics)
        yield Candidate(
            passage, reading, opening, place, coverage, len(said & headline) / max(4, len(headline)), stranger
        )


def _is_report(sentence: str) -> bool:
    whole = cues.has_whole_quotations(sentence) and length_in_words(sentence) <= LONGEST
    is_caption = re.search(r", 20\d\d\.$", sentence) and not cues.PAST.search(sentence)
    return whole and not is_caption and not cues.ASIDE.search(cues.narration(sentence))


def _continues(first: Sentence, second: Sentence, text: str) -> bool:
    """Whether the second sentence goes on about the first one's subject, in words that could not stand alone."""
    adjacent = not text[first.end : second.start].strip()
    fits = length_in_words(first.text + second.text) <= LONGEST_PASSAGE
    return adjacent and fits and bool(cues.GOES_ON.match(cues.narration(second.text)))


def _role(opening: str) -> Role:
    if cues.SPEECH.search(opening):
        return "voice"
    if cues.AHEAD.search(opening):
        return "next"
    return "background" if cues.HISTORY.search(opening) else "event"


def _compared(found: Sequence[Candidate], readings: Sequence[Reading], topics: Sequence[Topic]) -> list[Candidate]:
    if not found:
        return []
    # Without the topic's own words, or the sentences that do no more than name it would come first.
    asked = {term for topic in topics for term in topic.weights}
    vectors = word_vectors([candidate.passage.text for candidate in found], ignoring=asked)
    rows_of: dict[int, list[int]] = defaultdict(list)
    for row, candidate in enumerate(found):
        rows_of[candidate.passage.source.article_id].append(row)
    # Each article has one vote on what the subject is, however long it is.
    votes = [vectors[rows].mean(axis=0) * (1 if found[rows[0]].reading.central else 0.05) for rows in rows_of.values()]
    centrality = vectors @ np.sum(votes, axis=0)
    centrality /= max(float(centrality.max()), 1e-9)
    alike = vectors @ vectors.T
    for rows in rows_of.values():
        alike[np.ix_(rows, rows)] = 0
    best_in_each = np.column_stack([alike[:, rows].max(axis=1) for rows in rows_of.values()])
    echo = np.sort(best_in_each, axis=1)[:, -2:].mean(axis=1)
    speakers = filter(None, {candidate.passage.speaker for candidate in found})
    standing = {name: (sum(name in reading.text for reading in readings) - 1) / len(readings) for name in speakers}
    scores = zip(found, centrality.tolist(), echo.tolist(), strict=True)
    return [
        replace(c, centrality=central, echo=echoed, standing=standing.get(c.passage.speaker or "", 0))
        for c, central, echoed in scores
    ]
