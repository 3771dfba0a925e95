"""Finding the sentences that could serve as evidence."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from catchup.models.embedding import Embedder
from catchup.text.sentences import Sentence
from catchup.text.terms import length_in_words, terms
from catchup.writing.evidence import cues
from catchup.writing.evidence.candidates import NEAR_THE_TOP, Candidate, reference
from catchup.writing.evidence.likeness import embedded, word_vectors
from catchup.writing.evidence.people import People
from catchup.writing.evidence.sources import Reading, common_subject
from catchup.writing.evidence.topic import Topic
from catchup.writing.material import Passage, Role

SHORTEST, LONGEST = 9, 60  # words in a sentence
SHORTEST_LEDE = 6
LONGEST_PASSAGE = 75
SENTENCES_AN_ARTICLE = 90
OPENS_WITH_THE_TOPIC = 0.48  # meaning


def candidates(readings: Sequence[Reading], topics: Sequence[Topic]) -> list[Candidate]:
    """Every passage that stands alone and is on the topic, best first."""
    blurbs = _standing_blurbs(readings)
    found = [candidate for reading in readings for candidate in _passages(reading, topics, blurbs)]
    on_topic = [c for c in _compared(found, readings, topics) if _is_on_topic(c)]
    return sorted(on_topic, key=lambda candidate: candidate.worth, reverse=True)


def with_meanings(found: Sequence[Candidate], topic: str, embedder: Embedder | None) -> list[Candidate]:
    """Slow, so for a shortlist."""
    passages = [candidate.passage for candidate in found]
    vectors = embedded([topic, *(p.text for p in passages)], {p.language for p in passages}, embedder)
    if vectors is None:
        return list(found)
    own, readings = vectors[1:], [candidate.reading for candidate in found]
    scores = 0.7 * own @ vectors[0]
    if (subject := common_subject(readings)) is not None:
        scores += 0.5 * own @ subject + [0 if r.vector is None else r.vector @ subject for r in readings]
    meanings = (scores - scores.mean()).tolist()
    return [replace(c, meaning=meaning, vector=row) for c, meaning, row in zip(found, meanings, own, strict=True)]


def _is_on_topic(candidate: Candidate) -> bool:
    if candidate.coverage >= 0.6:
        return True
    if not candidate.reading.central:
        return candidate.centrality >= 0.3
    if candidate.place < 2 and candidate.reading.headline > 0.95:
        return True
    return candidate.coverage + candidate.centrality >= (0.3 if candidate.place < 2 else 0.4)


def _standing_blurbs(readings: Sequence[Reading]) -> set[str]:
    """What one outlet puts word for word into article after article. Two articles may be one report, updated."""
    counts = Counter((r.article.feed_id, sentence.text) for r in readings for sentence in r.sentences)
    return {text for (_, text), count in counts.items() if count > 2}


def _passages(reading: Reading, topics: Sequence[Topic], blurbs: set[str]) -> Iterator[Candidate]:
    sentences, article, people = reading.sentences, reading.article, People(reading.text)
    asked = {word for topic in topics for word in re.findall(r"[\w-]+", topic.text.lower())}

    def is_usable(sentence: Sentence) -> bool:
        return sentence.text not in blurbs and _is_report(sentence.text) and not people.confuses(sentence.text)

    headline = set(terms(article.title))
    for place, sentence, coverage in _near_the_topic(reading, topics):
        answers_a_question = reading.text.endswith("? ", 0, sentence.start)
        too_short = length_in_words(sentence.text) < (SHORTEST if place else SHORTEST_LEDE)
        if answers_a_question or too_short or not is_usable(sentence) or cues.dangles(sentence.text):
            continue
        sequel = [s for s in sentences[place + 1 : place + 2] if _continues(sentence, s, reading.text) and is_usable(s)]
        text = reading.text[sentence.start : (sequel or [sentence])[0].end]
        opening, gist = cues.narration(sentence.text), cues.main_clause(sentence.text)
        speaker = people.speaker(sentence.text)
        strangers = [full for name, full in people.by_surname_alone(text).items() if name.lower() not in asked]
        passage = Passage(
            reference(article),
            text,
            sentence.start,
            article.language or "en",
            article.story,
            _role(opening, gist, speaker),
            speaker,
            strangers=tuple(filter(None, strangers)),
        )
        opens_with_the_topic = any(topic.coverage(terms(opening)[:3]) > 0.3 for topic in topics)
        leans = bool(place and cues.STANDS_IN.search(opening)) and not (opens_with_the_topic and opening[:4] == "The ")
        headlined = len(headline.intersection(terms(sentence.text))) / max(len(headline), 4)
        yield Candidate(passage, reading, opening, gist, place, coverage, headlined, None in strangers, leans)


def _near_the_topic(reading: Reading, topics: Sequence[Topic]) -> Iterator[tuple[int, Sentence, float]]:
    """Sentences with their place and coverage. Of an article on more than the topic, only where it turns to that."""
    strays, paragraph_on_topic = _strays(reading, topics), None
    most = SENTENCES_AN_ARTICLE if reading.central and not strays else None
    for place, sentence in enumerate(reading.sentences[:most]):
        said = terms(sentence.text)
        coverage = max((topic.coverage(said) for topic in topics), default=0)
        if strays and any(topic.is_named_by(said) for topic in topics):
            paragraph_on_topic = sentence.paragraph
        is_near = not strays or sentence.paragraph == paragraph_on_topic
        if is_near and (reading.central or _touches_the_topic(sentence.text, place, coverage, topics)):
            yield place, sentence, coverage


def _strays(reading: Reading, topics: Sequence[Topic]) -> bool:
    """A round-up does, and so does a report that keeps naming someone while it is about somebody else."""
    if not topics or not reading.central or cues.MISCELLANY.search(topics[0].text):
        return False
    opens_otherwise = reading.headline < 0.6 and reading.meaning is not None and reading.meaning < OPENS_WITH_THE_TOPIC
    return bool(cues.MISCELLANY.search(reading.article.title) or (opens_otherwise and topics[0].names))


def _touches_the_topic(sentence: str, place: int, coverage: float, topics: Sequence[Topic]) -> bool:
    """An article on something else gives only what names the topic, or the ending that it opens with."""
    if coverage >= 0.6:
        said = terms(sentence)
        return any(topic.phrasing(said) and topic.names.issubset(said) for topic in topics)
    return coverage >= 0.25 and place < NEAR_THE_TOP and bool(cues.LAST_WORD.search(sentence))


def _is_report(sentence: str) -> bool:
    whole = cues.has_whole_quotations(sentence) and length_in_words(sentence) <= LONGEST
    return whole and not cues.is_furniture(sentence) and not cues.ASIDE.search(cues.narration(sentence))


def _continues(first: Sentence, second: Sentence, text: str) -> bool:
    """Whether the second sentence goes on about the first one's subject, in words that could not stand alone."""
    adjacent, told = not text[first.end : second.start].strip(), cues.narration(second.text)
    fits = length_in_words(first.text + second.text) <= LONGEST_PASSAGE
    return adjacent and fits and bool(cues.GOES_ON.match(told)) and not cues.COLOUR.search(told)


def _role(opening: str, gist: str, speaker: str | None) -> Role:
    # "…, police said" only gives the source of a fact.
    if cues.SPEECH.search(opening) and (speaker or "“”" in opening):
        return "voice"
    if (ahead := cues.AHEAD.search(gist)) and not re.search('[“"]|: ', opening[: ahead.start()]):
        return "next"
    return "background" if cues.HISTORY.search(gist) else "event"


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
    standing = {
        name: max(0, sum(name in reading.text for reading in readings) - 1) / len(readings) for name in speakers
    }
    scores = zip(found, centrality.tolist(), echo.tolist(), strict=True)
    return [
        replace(c, centrality=central, echo=echoed, standing=standing.get(c.passage.speaker or "", 0))
        for c, central, echoed in scores
    ]
