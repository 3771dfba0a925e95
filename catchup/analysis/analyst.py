"""The built-in analysis of a batch of articles, from their text to what is stored."""

import logging
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from catchup.analysis.document import Document, Rarity, read_document
from catchup.analysis.meaning import Meaning, Sense
from catchup.analysis.stories import Profile, find_story, fingerprint, is_copy, profile_of
from catchup.analysis.summaries import summarise
from catchup.analysis.tags import choose_tags, is_surname, spelling_key
from catchup.analysis.topics import Topics
from catchup.models.embedding import Vectors
from catchup.models.errors import ModelUnavailable
from catchup.records import Article
from catchup.store import Store
from catchup.store.analyses import Analysis, Summary

A_TRANSACTION = 50  # articles
OPENING_SENTENCES = 4
STANDING = 3  # a sentence that opens this many of a feed's articles is the outlet's blurb
IN_THE_NEWS = timedelta(days=30)
UNFINISHED = 0  # the edition of an article that missed its vector

Item = TypeVar("Item")

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Reading:
    article: Article
    text: str
    document: Document

    @property
    def openers(self) -> dict[str, str]:
        """Its first sentences, each under the term by which its feed's uses of it are counted."""
        return {f"{self.article.feed_id} {s.text}": s.text for s in self.document.sentences[:OPENING_SENTENCES]}


@dataclass(frozen=True, slots=True)
class Findings:
    summary: str
    tags: list[str]
    profile: Profile


class Analyst:
    def __init__(self, store: Store, meaning: Meaning | None, topics: Mapping[str, str]) -> None:
        self._store, self.meaning = store, meaning
        self._topics = Topics(topics, meaning)
        self.edition = edition_of(meaning.name if meaning else None, topics)

    def analyse(self, ids: Sequence[int], give_way: Callable[[], None]) -> Iterator[list[int]]:
        """Yields the ids of each transaction. One that changed meanwhile, or copies one of these, stays pending."""
        texts = self._store.articles.texts(ids)
        articles = [article for article in self._store.articles.by_ids(ids) if article.id in texts]
        originals, copies = self._set_copies_apart(articles, texts)
        if copies:
            yield self._save_copies(copies, texts)
        # The model lets go of the interpreter, so it works while the rest is read and written.
        embedding = ThreadPoolExecutor(1)
        try:
            parts: list[tuple[list[Reading], Future[dict[int, Vectors] | None]]] = []
            for start in range(0, len(originals), A_TRANSACTION):
                part = [
                    _read(article, texts) for article in _in_turn(originals[start : start + A_TRANSACTION], give_way)
                ]
                parts.append((part, embedding.submit(self._embed_if_possible, part)))
            rarity = self._rarity([reading for part, _ in parts for reading in part])
            for part, vectors in parts:
                findings = [_examine(reading, rarity) for reading in _in_turn(part, give_way)]
                yield self._save(part, _in_turn(findings, give_way), vectors.result())
        finally:
            embedding.shutdown(cancel_futures=True)

    def revisit(self, ids: Sequence[int]) -> None:
        """Gives articles a vector of this model and a topic from this list. Their stories stay as they are."""
        texts = self._store.articles.texts(ids)
        readings = [_read(article, texts) for article in self._store.articles.by_ids(texts)]
        kept = self._store.vectors.get(self.meaning.space, ids) if self.meaning else {}
        new = self._embed([reading for reading in readings if reading.article.id not in kept])
        vectors = kept | new
        topics = {r.article.id: self._topics.choose(r.document, vectors.get(r.article.id)) for r in readings}
        with self._store.database.write():
            self._put_vectors(new)
            self._store.analyses.save_topics(topics, self.edition)

    def _set_copies_apart(
        self, articles: list[Article], texts: Mapping[int, str]
    ) -> tuple[list[Article], list[tuple[Article, int]]]:
        originals: list[Article] = []
        copies: list[tuple[Article, int]] = []
        seen: dict[int, list[Article]] = {}
        for article in articles:
            mark = fingerprint(article.title, texts[article.id])
            stored = next((other for other in self._store.stories.originals(mark) if is_copy(article, other)), None)
            if stored:
                copies.append((article, stored.id))
            elif not any(is_copy(article, other) for other in seen.setdefault(mark, [])):
                seen[mark].append(article)
                originals.append(article)
        return originals, copies

    def _save_copies(self, copies: list[tuple[Article, int]], texts: Mapping[int, str]) -> list[int]:
        saved, store = [], self._store
        with store.database.write():
            for article, original_id in copies:
                if (original := store.articles.get(original_id)) and store.analyses.unchanged(
                    article, texts[article.id]
                ):
                    store.analyses.save_copy(article, original)
                    store.stories.put_copy(article.id, original_id)
                    vectors = store.vectors.get(self.meaning.space, [original_id]) if self.meaning else {}
                    self._put_vectors({article.id: vectors[original_id]} if vectors else {})
                    saved.append(article.id)
        return saved

    def _embed(self, readings: list[Reading]) -> dict[int, Vectors]:
        known = [reading for reading in readings if self.meaning and self.meaning.knows(reading.document.language)]
        vectors = self.meaning.embedder.embed([r.document.gist for r in known]) if self.meaning and known else ()
        return dict(zip((reading.article.id for reading in known), vectors, strict=True))

    def _embed_if_possible(self, readings: list[Reading]) -> dict[int, Vectors] | None:
        try:
            return self._embed(readings)
        except ModelUnavailable:
            return None

    def _rarity(self, readings: list[Reading]) -> Rarity:
        """Counts these articles too, so that the first of a new library are judged among their fellows."""
        languages, new = _tally(readings)
        terms = {term for reading in readings for term in (*reading.document.counts, *reading.openers)}
        return Rarity(self._store.analyses.term_counts(terms) + new, self._store.analyses.counted() + languages.total())

    def _save(self, part: list[Reading], findings: Iterable[Findings], vectors: dict[int, Vectors] | None) -> list[int]:
        saved, store = [], self._store
        edition, vectors = (UNFINISHED, {}) if vectors is None else (self.edition, vectors)
        with store.database.write():
            self._put_vectors(vectors)
            for reading, found in zip(part, findings, strict=True):
                article, profile = reading.article, found.profile
                if store.analyses.unchanged(article, reading.text):
                    store.analyses.save(
                        article, self._conclude(reading, found, vectors.get(article.id)), Summary(found.summary)
                    )
                    store.stories.put(
                        article, fingerprint(article.title, reading.text), profile.terms, profile.keys, edition
                    )
                    saved.append(reading)
            store.analyses.count(*_tally(saved))
        return [reading.article.id for reading in saved]

    def _conclude(self, reading: Reading, found: Findings, vector: Vectors | None) -> Analysis:
        article, document, store = reading.article, reading.document, self._store
        if article.story and store.stories.has_others(article):
            story = article.story
        else:
            sense = Sense(self.meaning, vector) if self.meaning and vector is not None else None
            story = find_story(store, article, found.profile, sense) or article.story or article.id
        tags = list(dict.fromkeys(self._library_spelling(tag, reading) for tag in found.tags))
        return Analysis(document.language, document.minutes, self._topics.choose(document, vector), tags, story)

    def _library_spelling(self, tag: str, reading: Reading) -> str:
        """ "President Vance" is the Ada Vance of the other articles, if no other Vance is in the news."""
        if is_surname(tag, reading.document.opening):
            date = reading.article.date
            uses = Counter(self._store.analyses.namesakes(tag, date - IN_THE_NEWS, date + IN_THE_NEWS))
            tag = next((name for name, count in uses.items() if count >= max(2, 0.75 * uses.total())), tag)
        return self._store.analyses.spelling(spelling_key(tag), tag)

    def _put_vectors(self, vectors: Mapping[int, Vectors]) -> None:
        if self.meaning:
            self._store.vectors.put(self.meaning.space, vectors)


def edition_of(model: str | None, topics: Mapping[str, str]) -> int:
    return 1 + zlib.crc32(repr((model, sorted(topics.items()))).encode())


def _in_turn(items: Iterable[Item], give_way: Callable[[], None]) -> Iterator[Item]:
    for item in items:
        give_way()
        yield item


def _read(article: Article, texts: Mapping[int, str]) -> Reading:
    try:
        return Reading(article, texts[article.id], read_document(article.title, texts[article.id]))
    except Exception:
        return Reading(article, texts[article.id], _given_up(article))


def _examine(reading: Reading, rarity: Rarity) -> Findings:
    standing = {text for term, text in reading.openers.items() if rarity.counts.get(term, 0) >= STANDING}

    def findings(document: Document) -> Findings:
        tags = choose_tags(document, rarity, reading.article.feed_title)
        return Findings(summarise(document, standing), tags, profile_of(document, rarity))

    try:
        return findings(reading.document)
    except Exception:
        return findings(_given_up(reading.article))


def _given_up(article: Article) -> Document:
    """An article that trips the analysis is taken as empty, or it would hold up all the rest for ever."""
    log.exception("Article %d could not be analysed", article.id)
    return read_document("", "")


def _tally(readings: list[Reading]) -> tuple[Counter[str], Counter[str]]:
    """The languages and terms of those that have not been counted before."""
    new = [reading for reading in readings if reading.article.story is None]
    terms = Counter(term for reading in new for term in (*reading.document.counts, *reading.openers))
    return Counter(reading.document.language for reading in new), terms
