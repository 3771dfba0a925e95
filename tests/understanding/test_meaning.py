from datetime import timedelta

import numpy as np
import pytest

from catchup.app.understanding import analyse_pending
from catchup.settings.schema import Embeddings
from tests.understanding.news import CLINIC, LIGHTHOUSE, MATCH, PIER, PIER_AGAIN

BOATS = "The ferry is late. The ferry is slow. The ferry is full."


@pytest.fixture
def news(item):
    return {"Log": [item("Ferry", BOATS), item("Win", MATCH), item("Clinic", CLINIC)]}


def test_meaning_is_added_when_a_model_arrives_and_again_when_it_changes(
    app, stock, news, titles, configure, embeddings
):
    stories = [article.story for article in stock(news).values()]
    assert titles("vessel") == []
    for model in ("small", "large"):
        configure(embeddings=embeddings(model))
        analyse_pending(app)
        assert titles("vessel") == ["Ferry"]
    assert [article.story for article in app.store.articles.newest()] == stories


def test_deleted_articles_do_not_crowd_out_the_rest(
    app, stock, news, item, titles, configure, embeddings, clock, monkeypatch
):
    monkeypatch.setattr("catchup.analysis.search.NEAREST", 1)
    configure(embeddings=embeddings())
    stock({"Old": [item("Boat", "Boat.")]})
    clock.advance(days=2)
    stock(news)
    assert app.store.arrivals.purge(clock() - timedelta(days=1)) == 1
    assert titles("vessel") == ["Ferry"]


def test_new_topics_need_no_new_vectors(app, stock, news, configure, embeddings):
    configure(embeddings=embeddings())
    stock(news)
    embeddings.texts.clear()
    configure(topics={"sea": "boat", "care": "physician"})
    analyse_pending(app)
    topics = {article.title: article.topic for article in app.store.articles.newest()}
    assert (topics["Ferry"], topics["Clinic"]) == ("sea", "care")
    assert embeddings.texts == ["sea: boat", "care: physician"]


def test_words_carry_on_while_the_endpoint_is_down(app, stock, news, item, titles, configure, embeddings):
    configure(embeddings=embeddings())
    stock({"Old": [item("Pier", PIER)]})
    embeddings.down = True
    assert stock(news)["Win"].topic == "sport"
    assert (titles("late ferry")[0], titles("vessel")) == ("Ferry", [])
    embeddings.down = False
    analyse_pending(app)
    assert titles("vessel")[0] == "Ferry"


def test_exact_hits_come_first_and_nonsense_finds_nothing(stock, news, item, titles, configure, embeddings):
    configure(embeddings=embeddings())
    stock({**news, "Post": [item("Aside", f"{MATCH}\nThe fans came by boat.")]})
    assert titles("boat") == ["Aside", "Ferry"]
    assert titles("boat", exact=True) == ["Aside"]
    assert titles("xqzwv blorp") == []


def test_the_nearest_vectors_are_found_across_blocks(app):
    vectors = np.random.default_rng(1).normal(size=(1500, 100)).astype(np.float32)
    app.store.vectors.put("model", dict(enumerate(vectors, 1)))
    assert app.store.vectors.near("model", vectors[1200] + 0.3 * vectors[5], 1) == [1201]
    assert len(app.store.vectors.near("model", vectors[0], 5000)) == 1500
    assert app.store.vectors.near("another", vectors[0], 5) == []


def test_the_default_model(app, stock, item, titles, configure, needs):
    configure(embeddings={"model": Embeddings().model})
    needs(app.models.embedder(), "the default embedding model")
    articles = stock(
        {
            "Log": [item("Pier to go", PIER), item("Win", MATCH), item("Clinic", CLINIC), item("灯台", LIGHTHOUSE)],
            "Post": [item("New pier", PIER_AGAIN), item("映画", "新しい映画が公開され、主演の俳優が劇場で挨拶した。")],
        }
    )
    assert titles("soccer victory") == ["Win"]
    assert titles("東京") == ["灯台"]
    assert articles["New pier"].story == articles["Pier to go"].story
    assert len({article.story for article in articles.values()}) == 5
    assert [articles[title].topic for title in ("Win", "Clinic", "映画")] == ["sport", "health", "entertainment"]
