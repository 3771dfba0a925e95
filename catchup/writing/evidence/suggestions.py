"""Topics that the stored articles do cover."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import filterfalse

from catchup.analysis.service import service_of_story
from catchup.analysis.wishes import wishes
from catchup.records import Article, Selection, grouped_by_story
from catchup.store import Store
from catchup.writing.evidence import cues
from catchup.writing.evidence.likeness import likeness
from catchup.writing.steps import Context

MOST_ARTICLES = 3000
CURRENT = timedelta(days=7)


@dataclass(frozen=True)
class Story:
    id: int
    articles: tuple[Article, ...]  # newest first

    @property
    def outlets(self) -> int:
        return len({article.feed_id for article in self.articles if not article.copy_of})

    @property
    def is_news(self) -> bool:
        return not service_of_story([article.title for article in self.articles])

    @property
    def headline(self) -> str:
        """The plain statement among its headlines that is most like the others."""
        titles = [article.title for article in self.articles]
        typical = likeness(titles).sum(axis=1)
        return max(zip(titles, typical, strict=True), key=lambda pair: (not cues.ASIDE.search(pair[0]), pair[1]))[0]


def biggest_stories(store: Store, since: datetime) -> list[Story]:
    """Those that most outlets cover first."""
    articles = store.articles.newest(Selection(since=since, muted=False), MOST_ARTICLES)
    stories = by_story(filterfalse(wishes(store).leaves_out, articles))
    return sorted(stories, key=lambda story: (story.is_news, story.outlets, len(story.articles)), reverse=True)


def nearest_topics(context: Context, topic: str, limit: int = 5) -> list[str]:
    nearest = context.tools.search.rank(topic, Selection(muted=False), limit=3)
    stories = by_story(context.store.articles.by_ids(nearest)) + biggest_stories(context.store, context.now - CURRENT)
    return list({story.id: story.headline for story in stories if story.is_news}.values())[:limit]


def by_story(articles: Iterable[Article]) -> list[Story]:
    return [Story(story, tuple(group)) for group in grouped_by_story(articles) if (story := group[0].story) is not None]
