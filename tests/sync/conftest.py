from datetime import timedelta

import pytest

from catchup.app import subscriptions
from catchup.app.sync import new_password
from tests.support.phone import Phone
from tests.support.site import Item

FERRY = """The Port Ellery harbour board voted on Tuesday to replace its diesel ferries with electric boats by 2029.
The first electric ferry will serve Skerry Island next spring, board chair Marta Quill said.
Each boat will carry 180 passengers and recharge at the pier in twenty minutes, according to the board's plan.
Fishermen who share the quay have asked for the cables to be laid outside the herring season.
The diesel boats burned 400,000 litres of fuel last year, which was the harbour's largest single cost.
A yard in Dunmore will build the hulls, and expects to take on thirty apprentices for the work.
Islanders have complained for years that the morning crossing is cancelled whenever an engine needs repair.
The county will lend half of the money, and the rest is to come from the sale of the old slipway.
Fares will stay as they are until the last of the three boats has entered service, the board promised."""


@pytest.fixture
def password(app):
    return new_password(app, "Phone")


@pytest.fixture
def phone(web, password):
    return Phone(web.test_client(), password)


@pytest.fixture
def news(app, stock, clock):
    """Ferries, Chess and Tides from Harbour Log, in the folder Coast/Local; Beans from Allotment. Newest first."""

    def ago(hours):
        return clock() - timedelta(hours=hours)

    articles = stock(
        {
            "Harbour Log": [
                Item("Ferries", FERRY, ago(1)),
                Item("Chess", "A schoolgirl from Dunmore won the county chess championship on Sunday.", ago(2)),
                Item("Tides", "The highest spring tide in a decade is expected on Friday evening.", ago(4)),
            ],
            "Allotment": [Item("Beans", "I lost half of my broad beans to the frost last week.", ago(3))],
        }
    )
    subscriptions.edit(app, articles["Ferries"].feed_id, folder="Coast/Local")
    return articles


@pytest.fixture
def marked(app):
    def marked(mark):
        return {article.title for article in app.store.articles.newest(limit=5000) if getattr(article, mark)}

    return marked
