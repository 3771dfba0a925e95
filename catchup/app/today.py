"""The front page: its stories, and the tags that are rising."""

from dataclasses import dataclass
from datetime import timedelta

from catchup.analysis.ranking import Story, top_stories
from catchup.app import App
from catchup.records import Selection

DAYS = 3
STORIES = 15  # about five minutes of reading
RISING_TAGS = 6
TREND_DAYS, RECENT_DAYS = 10, 2


@dataclass(frozen=True, slots=True)
class Trend:
    tag: str
    by_day: list[int]  # oldest first

    @property
    def recent(self) -> int:
        return sum(self.by_day[-RECENT_DAYS:])

    @property
    def rise(self) -> float:
        """How far the last days stand above the days before, in units of chance variation."""
        earlier = self.by_day[:-RECENT_DAYS]
        expected = sum(earlier) / len(earlier) * RECENT_DAYS
        return float((self.recent - expected) / (expected + 1) ** 0.5)


def front_page(app: App) -> list[Story]:
    now = app.clock()
    return top_stories(app.store, Selection("unread", since=now - timedelta(days=DAYS)), now, STORIES)


def rising_tags(app: App) -> list[Trend]:
    counts, now = app.store.counts, app.clock()
    trends = [Trend(tag, counts.tag_by_day(tag, now, TREND_DAYS)) for tag in counts.recent_tags(150, 40)]
    rising = [trend for trend in trends if trend.recent >= 2 and trend.rise >= 1]
    return sorted(rising, key=lambda trend: -trend.rise)[:RISING_TAGS]
