from datetime import timedelta

import pytest

from catchup.app.posts import check_edits, latest_version, save_edit
from catchup.store.posts import Citation, Post, Statement
from catchup.store.runs import Request
from catchup.writing.evidence.candidates import reference
from tests.support.site import Item

VOTE = "The Port Ellery harbour board voted on Tuesday to replace its three diesel ferries with electric boats by 2029."
COST = "The electric ferries will cost Port Ellery 14 million pounds, and a national grant covers half of that sum."
PIER = "Engineers said the pier on Skerry Island needs a new charging station before the electric ferries can dock."
CHESS = "A schoolgirl from Dunmore won the county chess championship on Sunday after a drawn final was replayed."
ARTICLES = {
    "Harbour Log": (
        "Port Ellery votes for electric ferries",
        VOTE,
        "Board chair Marta Quill said the first electric ferry will serve Skerry Island next spring.",
        "The Port Ellery diesel ferries were built in 1987 and broke down eleven times last winter.",
        "Fares on the Port Ellery ferries will stay at four pounds for the first two years, the board promised.",
    ),
    "Coast Courier": (
        "Electric ferries for Port Ellery will cost millions",
        COST,
        "Fishermen in Port Ellery welcomed the electric ferries because quieter engines disturb fewer herring.",
        "Councillor Tom Reyes said the electric ferries would leave no money for repairing the sea wall.",
    ),
    "Island Times": (
        "Skerry pier must be ready for Port Ellery electric ferries",
        PIER,
        "Work on the charging station for the Port Ellery electric ferries is expected to begin in September.",
        "Islanders told a public meeting that they want the electric ferries to add a late evening crossing.",
    ),
    "Dunmore Gazette": ("Schoolgirl wins county chess title", CHESS),
}


@pytest.fixture
def library(stock, clock):
    """Three outlets on one story and one on another, as articles by outlet."""
    published = clock() - timedelta(hours=3)
    items = {outlet: [Item(title, "\n".join(text), published)] for outlet, (title, *text) in ARTICLES.items()}
    return {article.feed_title: article for article in stock(items).values()}


@pytest.fixture
def draft(app, library):
    """A stored post whose words do not depend on what the writer would choose."""
    log, courier = library["Harbour Log"], library["Coast Courier"]
    vote = Statement("Port Ellery will replace its three diesel ferries by 2029.", (Citation(log.id, VOTE),))
    cost = Statement("The electric ferries will cost 14 million pounds.", (Citation(courier.id, COST),))
    run = app.runner.get(app.runner.create("blog", Request("ferries")))
    app.store.runs.move(run, "done")
    body = f"{vote.text}[^1]\n\n## The price\n\n{cost.text}[^2]"
    references = (reference(log), reference(courier))
    post = Post(run.id, "Ferries go electric", "en", body, references, (vote, cost), (), 2, "scripted")
    app.store.posts.save(post, app.clock())
    return post


@pytest.fixture
def edit(app, draft):
    """Saves a text over the latest version, checks it unless told not to, and returns the post."""

    def edit(body, title=draft.title, *, check=True):
        saved = save_edit(app, draft.id, title, body, base=latest_version(app, draft.id).id)
        return (check_edits(app, draft.id) if check else saved).post

    return edit
