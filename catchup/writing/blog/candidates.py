"""The sentences that could serve as evidence, and what each is worth."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from catchup.records import Article
from catchup.store.posts import Reference
from catchup.text.sentences import Sentence
from catchup.text.terms import length_in_words, terms
from catchup.writing.blog import cues
from catchup.writing.blog.likeness import word_vectors
from catchup.writing.blog.sources import Reading
from catchup.writing.blog.topic import Topic
from catchup.writing.material import Passage, Role

SHORTEST, LONGEST = 9, 60  # words in a sentence
LONGEST_PASSAGE = 75
SENTENCES_AN_ARTICLE = 90
_SECTION_NAME = re.compile(r"(?i)(?:latest|top|all|home|world|business|tech\w*|sports?|news|politics|science)\b")


@dataclass(frozen=True)
class Candidate:
    passage: Passage
    reading: Reading
    opening: str  # the passage's first sentence, without what it quotes
    place: int  # how many sentences into its article
    coverage: float  # of the topic
    centrality: float = 0  # how much it is about what the central articles are about, the best being 1
    echo: float = 0  # how closely other articles say the same

    @property
    def worth(self) -> float:
        """For choosing among candidates; the weights were set by reading posts."""
        told = self.passage.text
        return (
            0.5 * self.coverage
            + 0.8 * self.centrality
            + 0.8 * self.echo
            + 0.6 * self.reading.relevance
            + 0.4 * self.reading.central / (1 + self.place / 4)
            + 0.3 * bool(cues.SPEECH.search(self.opening))
            + 0.25 * bool(cues.PAST.search(self.opening))
            + 0.1 * any(map(str.isdigit, told))
            - 0.2 * (length_in_words(told) < 15)
        )


def reference(article: Article) -> Reference:
    return Reference(article.id, article.url, article.title, outlet_name(article.feed_title), article.date)


def outlet_name(feed_title: str) -> str:
    """“Harbour Post | Local news, all day” is Harbour Post, and so is “Business - Harbour Post”."""
    parts = re.split(r"\s+[|–—»>·-]\s+|:\s+|｜", feed_title)
    return next((part for part in parts if part and not _SECTION_NAME.match(part)), feed_title).strip()


def candidates(readings: Sequence[Reading], topics: Sequence[Topic]) -> list[Candidate]:
    """Every passage that stands alone and is on the topic, best first."""
    blurbs = _standing_blurbs(readings)
    found = [candidate for reading in readings for candidate in _passages(reading, topics, blurbs)]
    on_topic = [c for c in _compared(found) if c.coverage >= 0.5 or c.centrality >= 0.3 or c.place < 2]
    return sorted(on_topic, key=lambda candidate: candidate.worth, reverse=True)


def _standing_blurbs(readings: Sequence[Reading]) -> set[str]:
    """What one outlet puts word for word into article after article. Two articles may be one report, updated."""
    counts = Counter((r.article.feed_id, sentence.text) for r in readings for sentence in r.sentences)
    return {text for (_, text), count in counts.items() if count > 2}


def _passages(reading: Reading, topics: Sequence[Topic], blurbs: set[str]) -> Iterator[Candidate]:
    sentences, article = reading.sentences, reading.article
    usable = [sentence.text not in blurbs and _is_report(sentence.text) for sentence in sentences]
    for place, sentence in enumerate(sentences[: SENTENCES_AN_ARTICLE if reading.central else None]):
        if not usable[place] or length_in_words(sentence.text) < SHORTEST or cues.dangles(sentence.text):
            continue
        said = set(terms(sentence.text))
        coverage = max((topic.coverage(said) for topic in topics), default=0)
        if not reading.central and coverage < 0.6:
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
        passage = Passage(
            reference(article), text, sentence.start, article.language or "en", article.story, _role(opening)
        )
        yield Candidate(passage, reading, opening, place, coverage)


def _is_report(sentence: str) -> bool:
    whole = cues.has_whole_quotations(sentence) and length_in_words(sentence) <= LONGEST
    return whole and not cues.ASIDE.search(cues.narration(sentence))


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


def _compared(found: Sequence[Candidate]) -> list[Candidate]:
    if not found:
        return []
    vectors = word_vectors([candidate.passage.text for candidate in found])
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
    return [replace(c, centrality=float(centrality[row]), echo=float(echo[row])) for row, c in enumerate(found)]
