from collections import Counter

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from catchup.records import EVERYTHING, Selection
from catchup.web.passages import mark_passage
from tests.support.site import Item


def test_undo_restores_only_what_the_change_altered(app, news, unread):
    beans = news["What the frost did to my beans"]
    app.store.marks.set([beans.id], read=True)
    change = app.store.marks.set_all(EVERYTHING, read=True)
    assert change.articles == 4
    assert app.store.marks.undo(change.id)
    assert unread() == set(news) - {beans.title}
    assert not app.store.marks.undo(change.id)


def test_reading_an_article_reads_its_copies_and_starring_does_not(app, stock):
    wire = Item(
        "Dam reopens", " ".join(f"The dam at Lake Orrin reopened gate {n} on Monday morning." for n in range(12))
    )
    stock({"One": [wire], "Two": [wire]})
    copy = next(article for article in app.store.articles.newest() if article.copy_of)
    app.store.marks.set([copy.id], read=True, starred=True)
    assert sorted((article.read, article.starred) for article in app.store.articles.newest()) == [(1, 0), (1, 1)]


ANY = st.integers(1, 5)
EDITS = st.one_of(
    st.builds("update articles set {0} = not {0} where id <= {1}".format, st.sampled_from(["read", "muted"]), ANY),
    st.builds("update articles set {0} = not {0} where id = {1}".format, st.sampled_from(["starred", "cited"]), ANY),
    st.builds("update articles set topic = 't{0}', tags = '[\"a\", \"b{0}\"]' where id = {1}".format, ANY, ANY),
    st.builds("update articles set feed_id = 1 where id = {}".format, ANY),
    st.builds("update feeds set subscribed = not subscribed where id = {}".format, ANY),
    st.builds("update feeds set folder = nullif('f{}', 'f1') where id >= {}".format, ANY, ANY),
    st.builds("delete from articles where id = {}".format, ANY),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(EDITS, max_size=8))
def test_the_counts_always_match_the_unread_list(app, news, edits):
    store = app.store
    with store.database.write() as db:
        for edit in edits:
            db.conn.execute(edit)
        articles = store.articles.newest(Selection("unread", muted=False))
        expected = {
            "topic": [article.topic for article in articles],
            "tag": [tag for article in articles for tag in article.tags],
            "folder": [store.feeds.get(article.feed_id).folder for article in articles],
        }
        assert store.counts.unread() == len(articles)
        assert +Counter(store.counts.by_feed()) == Counter(article.feed_id for article in articles)
        for kind, names in expected.items():
            assert {count.name: count.unread for count in store.counts.largest(kind, 99)} == Counter(
                filter(None, names)
            )
        db.conn.rollback()


def test_a_passage_is_marked_across_tags_and_spacing():
    html = '<p>One. Fish &amp; <a href="/?a>b">chips</a>\n cost &lt;5.</p><p>Two.</p>'
    assert mark_passage(html, "Fish & chips cost <5.") == (
        '<p>One. <mark id="quote">Fish &amp;</mark> <a href="/?a>b"><mark>chips</mark></a>\n'
        " <mark>cost &lt;5.</mark></p><p>Two.</p>"
    )
    assert mark_passage(html, "href") is None
