"""Which stories a digest tells."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from catchup.analysis.ranking import ARTICLES_WEIGHED, Story, rank_stories
from catchup.analysis.wishes import wishes
from catchup.clock import from_seconds
from catchup.records import Article
from catchup.store import Store
from catchup.store.digests import Bookmark
from catchup.store.interests import Glance
from catchup.writing.digest.news import Known, news_in

OLDEST_NEWS = timedelta(days=14)
IN_BRIEF = 15
REPORTS_COMPARED = 12  # of those that are known, and of those that are new


@dataclass(frozen=True)
class Pick:
    article_ids: tuple[int, ...]  # the one to show comes first
    news: tuple[str, ...] = ()  # of a story that returns: the new sentences of that article


@dataclass(frozen=True)
class Picks:
    top: tuple[Pick, ...]
    rest: tuple[Pick, ...]
    unlisted: int
    follows: int  # the id of the digest before
    bookmark: Bookmark

    def __str__(self) -> str:
        updates = sum(bool(pick.news) for pick in self.top + self.rest)
        return f"{len(self.top)} top stories and {len(self.rest)} in brief, {updates} of them updates"


def choose(store: Store, now: datetime, count: int) -> Picks:
    follows = store.digests.last_id()
    unseen, bookmark = store.digests.unseen(now - OLDEST_NEWS, ARTICLES_WEIGHED)
    unseen = _wanted(store, unseen)
    known = store.digests.known({article.story for article in unseen if article.story})
    news = _updates(store, unseen, known)
    worth_telling = [article for article in unseen if article.story not in known or article.id in news]
    # Ranked as of the middle of the period, so that a big story of days ago still beats a small one of an hour ago.
    midway = from_seconds(worth_telling[len(worth_telling) // 2].date) if worth_telling else now
    picks = [_pick(story, known, news) for story in rank_stories(store, worth_telling, midway, count + IN_BRIEF)]
    unlisted = len({article.story for article in worth_telling}) - len(picks)
    return Picks(tuple(picks[:count]), tuple(picks[count:]), unlisted, follows, bookmark)


def _wanted(store: Store, unseen: list[Glance]) -> list[Glance]:
    """Without the stories that are mostly about something that the user has asked to be spared."""
    asked = wishes(store)
    votes: Counter[int | None] = Counter()
    for article in store.articles.by_ids(article.id for article in unseen) if asked.unwanted else ():
        votes[article.story] += 1 if asked.leaves_out(article) else -1
    return [article for article in unseen if votes.get(article.story, -1) < 0]


def _updates(store: Store, unseen: list[Glance], known: dict[int, list[int]]) -> dict[int, list[str]]:
    """The new sentences of each article that has news on a known story."""
    arrivals: dict[int, list[int]] = defaultdict(list)
    for article in unseen:
        if article.story in known and article.id not in known[article.story]:
            arrivals[article.story].append(article.id)
    updates: dict[int, list[str]] = {}
    for story, ids in arrivals.items():
        if earlier := _reports(store, known[story]):
            said = Known.of(earlier)
            updates |= {article.id: news_in(article, text, said) for article, text in _reports(store, ids)}
    return {article_id: news for article_id, news in updates.items() if news}


def _reports(store: Store, ids: list[int]) -> list[tuple[Article, str]]:
    texts = store.articles.texts(ids[:REPORTS_COMPARED])
    return [(article, texts[article.id]) for article in store.articles.by_ids(texts)]


def _pick(story: Story, known: dict[int, list[int]], news: dict[int, list[str]]) -> Pick:
    had = known.get(story.lead.story or 0, [])
    return Pick(
        tuple(article.id for article in story.articles if article.id not in had), tuple(news.get(story.lead.id, ()))
    )
