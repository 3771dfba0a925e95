"""The front page's ranking, applied to articles that are already chosen."""

from datetime import datetime

from catchup.analysis import ranking
from catchup.records import Selection
from catchup.store import Store
from catchup.store.interests import Glance


def rank_stories(store: Store, newest_first: list[Glance], now: datetime, limit: int) -> list[ranking.Story]:
    newest = {article.story: article for article in reversed(newest_first)}
    leads = [article for article in newest_first if newest[article.story] is article]
    breadths = store.interests.breadths(lead.story for lead in leads if lead.story)
    quiet = store.counts.quiet_feeds({lead.feed_id for lead in leads}, now - ranking.MONTH, ranking.QUIET_FEED)
    taste = ranking.learn_taste(store.interests.latest(ranking.SIGNALS_WEIGHED), now)
    weighed = [ranking.weigh(a, breadths.get(a.story or 0, 1), a.feed_id in quiet, taste, now) for a in leads]
    stories = []
    for chosen in ranking.choose(weighed, limit):
        coverage = store.articles.newest(Selection(story=chosen.lead.story, muted=False), ranking.ARTICLES_IN_A_STORY)
        articles = dict.fromkeys([*store.articles.by_ids([chosen.lead.id]), *coverage])
        stories.append(ranking.Story(tuple(articles), chosen.sources, chosen.reason))
    return stories
