"""Which stories matter most: by breadth of coverage, freshness and the user's taste, with room for small voices."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

from catchup.analysis.service import Service, service_of, service_of_story
from catchup.records import Article, Selection, grouped_by_story
from catchup.store import Store
from catchup.store.interests import Glance, Signal
from catchup.text.terms import terms

ARTICLES_WEIGHED = 2000  # the newest; this bounds the work in a library of any size
ARTICLES_IN_A_STORY = 40
COMPARED = 10  # of a story's articles, to choose the one that leads
SIGNALS_WEIGHED = 300
NEWS_HALF_LIFE = timedelta(hours=36).total_seconds()
TASTE_HALF_LIFE = timedelta(days=30).total_seconds()
DAY, MONTH = timedelta(days=1), timedelta(days=30)
QUIET_FEED = 8  # articles a month
QUIET_PLACE = 4  # at least one story in this many comes from a quiet feed, while there are any
SAME_FEED, SAME_TOPIC = 0.6, 0.85  # what is left of a score for each story above that shares one
STRENGTH: dict[Signal, float] = {"opened": 1, "starred": 3, "less": -4}
LIKING = 2.5  # enough to give as a reason: a star, or three articles opened
SERVICE = 0.3  # what a service piece counts for in place of its breadth, until the user shows a liking for its kind

Facet = Literal["tag", "feed", "topic"]
Taste = dict[tuple[Facet | Literal["service"], str], float]


@dataclass(frozen=True, slots=True)
class Reason:
    kind: Literal["update", "breadth", "quiet", "fresh"] | Facet
    name: str = ""  # of the tag or topic


@dataclass(frozen=True, slots=True)
class Candidate:
    lead: Glance
    sources: int
    quiet: bool  # nobody else covers it, and its feed seldom publishes
    score: float
    reason: Reason


@dataclass(frozen=True, slots=True)
class Story:
    articles: tuple[Article, ...]  # the one to show comes first, then the others from the newest
    sources: int
    reason: Reason

    @property
    def lead(self) -> Article:
        return self.articles[0]

    @property
    def image(self) -> str | None:
        return next((article.image for article in self.articles if article.image), None)


def top_stories(store: Store, selection: Selection, now: datetime, limit: int) -> list[Story]:
    return rank_stories(store, store.interests.glances(replace(selection, muted=False), ARTICLES_WEIGHED), now, limit)


def rank_stories(store: Store, newest_first: list[Glance], now: datetime, limit: int) -> list[Story]:
    """The stories of these articles, best first. One that the user has read returns only with news."""
    finished = store.interests.finished_stories(now - MONTH)
    news = {each.id: each for each in newest_first if each.arrived > finished.get(each.story or 0, -math.inf)}
    stories = grouped_by_story(news.values())
    leads = [articles[0] for articles in stories]
    breadths = store.interests.breadths(lead.story for lead in leads if lead.story)
    quiet_feeds = store.counts.quiet_feeds({lead.feed_id for lead in leads}, now - MONTH, QUIET_FEED)
    taste = learn_taste(store.interests.latest(SIGNALS_WEIGHED), now)
    services = (service_of_story([article.title for article in articles]) for articles in stories)
    candidates = [
        weigh(lead, breadths.get(lead.story or 0, 1), lead.feed_id in quiet_feeds, taste, now, service)
        for lead, service in zip(leads, services, strict=True)
    ]
    chosen = {candidate.lead.id: candidate for candidate in choose(candidates, limit)}
    return [
        Story(
            _best_first([newest, *other_coverage(store, newest)], news),
            chosen[newest.id].sources,
            Reason("update") if newest.story in finished else chosen[newest.id].reason,
        )
        for newest in store.articles.by_ids(chosen)
    ]


def learn_taste(signals: Iterable[tuple[Signal, int, Glance]], now: datetime) -> Taste:
    taste: Taste = defaultdict(float)
    for signal, at, article in signals:
        strength = STRENGTH[signal] * _faded(at, now, TASTE_HALF_LIFE)
        for facet in _facets(article):
            taste[facet] += strength
        if service := service_of(article.title):
            taste["service", service] += strength
    return dict(taste)


def weigh(
    lead: Glance, sources: int, quiet_feed: bool, taste: Taste, now: datetime, service: Service | None = None
) -> Candidate:
    likings = [(facet, taste[facet]) for facet in _facets(lead) if facet in taste] if taste else []
    # A shared tag says more than a shared feed or topic, and no amount of liking does more than double a score.
    liking = sum(weight if kind == "tag" else weight / 3 for (kind, _), weight in likings)
    as_news = min(1, max(0, taste.get(("service", service), 0) / LIKING)) if service else 1
    importance = as_news * (1 + math.log2(sources)) + (1 - as_news) * SERVICE
    score = importance * _faded(lead.date, now, NEWS_HALF_LIFE) * 2 ** math.tanh(liking / 8)
    quiet = quiet_feed and sources == 1 and liking > -LIKING and as_news == 1
    return Candidate(lead, sources, quiet, score, _reason(sources, quiet, likings if liking > 0 else []))


def choose(candidates: list[Candidate], limit: int) -> list[Candidate]:
    """Takes the best in turn, counting each feed and topic for less every time that it is taken."""
    chosen: dict[int, Candidate] = {}
    feeds: Counter[int] = Counter()
    topics: Counter[str | None] = Counter()

    def standing(index: int) -> tuple[float, int]:
        lead = candidates[index].lead
        return -candidates[index].score * SAME_FEED ** feeds[lead.feed_id] * SAME_TOPIC ** topics[lead.topic], index

    def take(heap: list[tuple[float, int]]) -> int | None:
        # Scores only fall, so the best of the heap needs no other to be reckoned again.
        while heap:
            entry = heapq.heappop(heap)
            if entry[1] in chosen:
                continue
            if standing(entry[1]) == entry:
                return entry[1]
            heapq.heappush(heap, standing(entry[1]))
        return None

    everything = sorted((-candidate.score, index) for index, candidate in enumerate(candidates))
    quiet = [entry for entry in everything if candidates[entry[1]].quiet]
    while len(chosen) < limit:
        owed = sum(candidate.quiet for candidate in chosen.values()) < (len(chosen) + 1) // QUIET_PLACE
        index = take(quiet) if owed else None
        if index is None and (index := take(everything)) is None:
            break
        chosen[index] = candidates[index]
        feeds[candidates[index].lead.feed_id] += 1
        topics[candidates[index].lead.topic] += 1
    return list(chosen.values())


def _best_first(coverage: list[Article], news: Container[int]) -> tuple[Article, ...]:
    """The newest article is often a side angle, so of the last day's the one most like the others leads."""
    if len(coverage) < 3:
        return tuple(coverage)
    wording = {article: set(terms(f"{article.title} {article.summary or ''}")) for article in coverage[:COMPARED]}

    def likeness(article: Article) -> float:
        own = wording[article]
        return sum(len(own & other) / (len(own | other) or 1) for other in wording.values())

    recent = (article for article in wording if article.id in news and coverage[0].date - article.date < DAY)
    best = max(recent, key=lambda article: (not service_of(article.title), likeness(article)))
    return (best, *(article for article in coverage if article is not best))


def _reason(sources: int, quiet: bool, likings: list[tuple[tuple[Facet, str], float]]) -> Reason:
    if sources > 1:
        return Reason("breadth")
    liked = (Reason(*facet) for facet, weight in likings if weight >= LIKING)
    return next(liked, Reason("quiet" if quiet else "fresh"))


def other_coverage(store: Store, article: Article) -> list[Article]:
    """The rest of the article's story, newest first."""
    if article.story is None:
        return []
    coverage = store.articles.newest(Selection(story=article.story, muted=False), ARTICLES_IN_A_STORY)
    return [other for other in coverage if other.id != article.id]


def _facets(article: Glance) -> list[tuple[Facet, str]]:
    """The most particular first."""
    facets: list[tuple[Facet, str]] = [("tag", tag) for tag in article.tags]
    facets.append(("feed", str(article.feed_id)))
    return [*facets, ("topic", article.topic)] if article.topic else facets


def _faded(then: int, now: datetime, half_life: float) -> float:
    return math.pow(0.5, max(0, now.timestamp() - then) / half_life)
