"""Invented news for digests."""

from datetime import timedelta

from tests.support.site import Item

FERRY = """Port Ellery’s harbour board voted on Tuesday to replace three diesel ferries with electric boats by 2029.
The first electric ferry will serve Skerry Island next spring, board chair Marta Quill said."""
BEANS = "I lost half of my broad beans to the frost last week. Next year I will sow them three weeks later."
MATCH = """Dunmore Rovers beat Alder Athletic in the football league on Sunday with a goal late in the match.
The striker scored from a penalty, and the coach praised the team and its goalkeeper."""


def morning_news(now):
    """One story in three outlets, and two articles that stand alone."""

    def ago(hours):
        return now - timedelta(hours=hours)

    return {
        "Harbour Log": [Item("Port Ellery votes for electric ferries", f"{FERRY}\nFares will not rise.", ago(2))],
        "Coast Courier": [Item("Electric ferries for Port Ellery", f"{FERRY}\nFishermen welcomed it.", ago(3))],
        "Island Times": [Item("Skerry to get Port Ellery electric ferry", f"{FERRY}\nThe pier needs work.", ago(4))],
        "Allotment Diary": [Item("What the frost did to my beans", BEANS, ago(5))],
        "Touchline": [Item("Dunmore Rovers win the football match late", MATCH, ago(6))],
    }


def notes(now, count, prefix="n"):
    """Articles that have nothing in common, newest first."""
    return [
        Item(f"Note{prefix}{n}", f"Word{prefix}{n}a word{prefix}{n}b.", now - timedelta(minutes=n + 1))
        for n in range(count)
    ]
