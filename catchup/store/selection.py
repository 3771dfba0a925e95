"""A Selection as SQL."""

from typing import Any

from catchup.clock import to_seconds
from catchup.records import Selection

# A cross join keeps articles as the outer loop, so that their indexes give the order.
ARTICLES = "articles cross join feeds on feeds.id = articles.feed_id"
VISIBLE = "(feeds.subscribed or articles.starred or articles.cited)"
_STATES = {"all": "true", "unread": "not articles.read", "read": "articles.read", "starred": "articles.starred"}


def conditions(selection: Selection) -> tuple[str, list[Any]]:
    """A `where` clause over ARTICLES, and its parameters."""
    tests = {
        "articles.feed_id = ?": selection.feed_id,
        "feeds.folder = ?": selection.folder,
        "articles.topic = ?": selection.topic,
        "articles.id in (select article_id from article_tags where tag = ?)": selection.tag,
        "articles.story = ?": selection.story,
        "articles.date >= ?": to_seconds(selection.since),
        "articles.date < ?": to_seconds(selection.until),
        "articles.muted = ?": selection.muted,
        "+articles.id <= ?": selection.up_to_id,
    }
    given = {test: value for test, value in tests.items() if value is not None}
    return " and ".join([VISIBLE, _STATES[selection.state], *given]), list(given.values())
