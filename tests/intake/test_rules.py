import pytest

from catchup.app.rules import apply_rules
from tests.intake.support import articles, item, poll

POSTS = (
    item("Crypto at the quay", link="/1"),
    item("Cryptography class", "Learn C++ too.", link="/2", extra="<author>Ada Lovelace</author>"),
    item("東京の港", "A CRYPTO\nfund’s boat.", link="/3"),
)


def marked(app, mark):
    return sorted(int(article.url[-1]) for article in articles(app) if getattr(article, mark))


@pytest.mark.parametrize(
    ("rule", "muted"),
    [
        ({"mute": "crypto"}, [1, 3]),
        ({"mute": "crypto fund's"}, [3]),
        ({"mute": "c++"}, [2]),
        ({"mute": "東京"}, [3]),
        ({"mute": {"author": "lovelace"}}, [2]),
        ({"mute": {"feed": "harbour log"}}, [1, 2, 3]),
        ({"mute": "quay", "feed": "127.0.0.1"}, [1]),
        ({"action": "mute", "word": "quay", "feed": "Another"}, []),
    ],
)
def test_rules_apply_on_arrival(rule, muted, app, serve, configure):
    configure(rules=[rule])
    serve(*POSTS)
    poll(app)
    assert marked(app, "muted") == muted


def test_a_tag_rule_applies_once_there_are_tags(app, serve, configure):
    configure(rules=[{"star": {"tag": "ferries"}}])
    serve(*POSTS)
    poll(app)
    with app.store.database.write() as db:
        db.execute("""update articles set tags = '["Ferries"]' where url like '%/2'""")
    apply_rules(app, [1, 2, 3])
    assert marked(app, "starred") == [2]


def test_the_user_can_undo_what_a_rule_did(app, serve, configure):
    configure(rules=[{"star": "quay"}, {"read": "quay"}])
    serve(*POSTS)
    poll(app)
    assert marked(app, "starred") == marked(app, "read") == [1]
    app.store.marks.set([1, 2, 3], read=False, starred=False)
    apply_rules(app, [1, 2, 3])
    assert marked(app, "starred") == marked(app, "read") == []


def test_muting_follows_edits_of_the_rules_and_hides_nothing_from_search(app, serve, configure):
    serve(*POSTS)
    poll(app)
    configure(rules=[{"mute": "quay"}])
    poll(app, everything=False)
    assert [hit.article.muted for hit in app.search.find("quay", exact=True)] == [True]
    configure(rules=None)
    poll(app, everything=False)
    assert marked(app, "muted") == []
