from datetime import timedelta

import pytest

from tests.support.news import BEANS, FERRY
from tests.support.site import Item

CHESS = "A schoolgirl from Dunmore won the county chess championship on Sunday after a drawn final was replayed."


@pytest.fixture
def news(stock, clock):
    """One story in three outlets, and two articles that stand alone."""

    def ago(hours):
        return clock() - timedelta(hours=hours)

    return stock(
        {
            "Harbour Log": [
                Item("Port Ellery votes for electric ferries", f"{FERRY}\nFares will not rise.", ago(2)),
                Item("Schoolgirl wins county chess title", CHESS, ago(1)),
            ],
            "Coast Courier": [Item("Electric ferries for Port Ellery", f"{FERRY}\nFishermen welcomed it.", ago(3))],
            "Island Times": [
                Item("Skerry to get Port Ellery electric ferry", f"{FERRY}\nThe pier needs work.", ago(4))
            ],
            "Allotment Diary": [Item("What the frost did to my beans", BEANS, ago(5))],
        }
    )


@pytest.fixture
def numbered(clock):
    """Makes articles that have nothing in common, newest first."""

    def numbered(count, prefix="n"):
        return [
            Item(f"Note {prefix}{n}", f"Word{prefix}{n}a word{prefix}{n}b.", clock() - timedelta(minutes=n + 1))
            for n in range(count)
        ]

    return numbered


@pytest.fixture
def unread(app):
    return lambda: {article.title for article in app.store.articles.newest(limit=1000) if not article.read}
