from tests.understanding.news import CLINIC, MATCH, PIER, PIER_AGAIN


def test_reports_of_one_event_share_a_story_whose_id_never_changes(stock, item):
    before = stock({"Log": [item("Pier to go", PIER), item("Win", MATCH)]})
    after = stock({"Post": [item("New pier for Skerry", PIER_AGAIN, hours=9), item("Clinic", CLINIC)]})
    assert after["New pier for Skerry"].story == after["Pier to go"].story == before["Pier to go"].story
    assert len({article.story for article in after.values()}) == 3


def test_the_articles_own_dates_keep_events_apart(stock, item):
    articles = stock({"Log": [item("Pier to go", PIER)], "Post": [item("New pier", PIER_AGAIN, hours=24 * 7)]})
    assert len({article.story for article in articles.values()}) == 2


def test_a_daily_column_does_not_grow_into_one_story(stock, item):
    days = {f"Outlet {n}": [item(f"Day {n}", f"{PIER_AGAIN}\nThat was day {n}.", hours=24 * n)] for n in range(60)}
    stories = [article.story for article in stock(days).values()]
    assert max(map(stories.count, stories)) < 30


def test_a_copy_is_analysed_once_and_read_once(app, stock, item, configure, embeddings):
    configure(embeddings=embeddings())
    stock({"Log": [item("Pier to go", PIER)], "Wire": [item("Pier to go", PIER, hours=2)]})
    app.store.marks.set([1], read=True)
    stock({"Late": [item("Skerry pier to go", PIER, hours=3)]})
    original, *copies = app.store.articles.newest()
    assert [(copy.copy_of, copy.story, copy.summary, copy.tags, copy.read) for copy in copies] == [
        (original.id, original.story, original.summary, original.tags, True)
    ] * 2
    assert sum("Divers found rot" in text for text in embeddings.texts) == 1


def test_one_blurb_under_different_headlines_is_no_copy(stock, item):
    articles = stock({"Show": [item("Episode on tides", PIER)], "Show again": [item("All about herring", PIER)]})
    assert [article.copy_of for article in articles.values()] == [None, None]
