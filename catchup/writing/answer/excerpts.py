"""The passages of an article that come closest to answering."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from catchup.models.embedding import Embedder
from catchup.store import Store
from catchup.text.calendar import ANY_MONTH
from catchup.text.terms import length_in_words, terms
from catchup.writing.evidence import cues
from catchup.writing.evidence.candidates import reference
from catchup.writing.evidence.likeness import embedded
from catchup.writing.evidence.sources import Reading
from catchup.writing.evidence.topic import Topic
from catchup.writing.material import Passage

SHORTEST, LONGEST = 7, 80  # words
ABOUT_IT = 0.7  # past this relevance, only the passage itself counts
IN_PASSING = 0.6  # what a passage that holds the whole question counts as, whatever its article is about
OPENING = 6  # passages
SHORTLIST = 24  # embedding a sentence costs far more than counting its words

_PAST_QUESTION = re.compile(r"(?:\w+ ){0,2}(?:was|were|did|has|have|won)\b", re.IGNORECASE)
_NOT_YET = re.compile(r"\b(?:if|whether|could|might|will|likely to|expected to)\b", re.IGNORECASE)
# What a kind of question wants to find in its answer.
_WANTED = {
    r"\bhow (?:much|many|long|old|big)\b|\b(?:price|cost|score)\b|いくら|何[人円個件歳]": (
        r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|dozens?|hundreds?|thousands?)\b"
    ),
    r"\bhow much\b|\b(?:price|cost)\b|いくら": r"[$£€¥%]|\d円|\b(?:[mb]illion|percent)\b",
    r"\bwhen\b|いつ": rf"\b(?:\w+day|{ANY_MONTH}|20\d\d)\b|\d[月日年]",
    r"\bwhy\b|なぜ|理由": r"\b(?:because|due to|after|reasons?|citing|blamed?|caused?|concluded)\b|ため|理由|原因",
}


@dataclass(frozen=True)
class Excerpt:
    passage: Passage
    relevance: float  # of its article
    coverage: float  # of the topic, with what its headline adds
    worth: float
    meaning: float | None = None


def excerpts(reading: Reading, topic: Topic, question: str = "", relevance: float = 0) -> Iterator[Excerpt]:
    article, headline = reading.article, set(terms(reading.article.title))
    wanted = [answer for kind, answer in _WANTED.items() if re.search(kind, question, re.IGNORECASE)]
    asks_what_happened = _PAST_QUESTION.match(question)
    for place, (start, text, awkward) in enumerate(_spans(reading)):
        in_order = terms(text)
        said = set(in_order)
        own, with_headline = topic.coverage(said), topic.coverage(said | headline)
        says_it_all = own > 0.95 and len(topic.weights) > 3
        worth = (
            0.6 * own
            + 0.4 * with_headline
            + 0.8 * min(max(relevance, IN_PASSING * says_it_all), ABOUT_IT)
            + 0.1 * topic.phrasing(in_order)
            - 0.35 * bool(asks_what_happened and _NOT_YET.search(text))
            + 0.12 / (1 + place / 3)
            + 0.2 * sum(bool(re.search(answer, text)) for answer in wanted)
            - 0.15 * awkward
            - 0.003 * max(0, length_in_words(text) - 35)
        )
        passage = Passage(reference(article), text, start, article.language or "en", article.story)
        yield Excerpt(passage, relevance, with_headline, worth)


def best_excerpts(found: Sequence[Excerpt], topic: Topic, question: str, embedder: Embedder | None) -> list[Excerpt]:
    """Best first: chosen by their words, and put in order by their meaning too."""
    best = sorted(found, key=lambda excerpt: -excerpt.worth)[:SHORTLIST]
    languages = [topic.language, *(excerpt.passage.language for excerpt in best)]
    vectors = embedded([question, *(excerpt.passage.text for excerpt in best)], languages, embedder) if best else None
    if vectors is None:
        return best
    meanings = map(float, vectors[1:] @ vectors[0])
    weighed = [
        replace(e, meaning=meaning, worth=e.worth + 0.8 * meaning) for e, meaning in zip(best, meanings, strict=True)
    ]
    return sorted(weighed, key=lambda excerpt: -excerpt.worth)


def opening(store: Store, reading: Reading) -> Passage | None:
    """The early passage that says most of what the headline says."""
    early = islice(excerpts(reading, Topic.of(reading.article.title, store)), OPENING)
    worths = {excerpt.passage: excerpt.worth - 0.05 * place for place, excerpt in enumerate(early)}
    return max(worths, key=worths.__getitem__, default=None)


def _spans(reading: Reading) -> Iterator[tuple[int, str, bool]]:
    """Each sentence, with the one before it where it leans on that; and whether it still reads badly alone."""
    previous = None
    for sentence in reading.sentences:
        start = sentence.start
        if previous and cues.dangles(sentence.text) and not reading.text[previous.end : start].strip():
            start = previous.start if length_in_words(previous.text + sentence.text) <= LONGEST else start
        text, previous = reading.text[start : sentence.end], sentence
        if SHORTEST <= length_in_words(text) <= LONGEST and cues.has_whole_quotations(text) and text[-1] not in "?？":
            yield start, text, cues.dangles(text) or bool(cues.ASIDE.search(cues.narration(text)))
