"""Several threads and apps at work on one home."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

from catchup.app import App, subscriptions, work
from catchup.app.digests import make_digest
from catchup.store import words
from catchup.store.runs import Request
from tests.support.library import TRIAL, demo_outlets
from tests.support.site import Item, Reply

PAGES = ["/", "/unread", "/all", "/starred", "/feeds", "/status", "/search?q=ferry", "/api/search?q=storm", "/write"]


def at_once(*jobs):
    together = threading.Barrier(len(jobs))
    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(lambda job: (together.wait(), job())[1], jobs))


def stray_words(app):
    """What the word index still holds once every stored article has been taken out of it."""
    with app.store.database.write() as db:
        for article_id in app.store.database.column("select id from articles"):
            db.conn.executemany(words.REMOVE, words._indexed(db, article_id))
        db.conn.execute("create virtual table temp.held using fts5vocab(main, words, row)")
        return app.store.database.column("select term from held")


def test_twenty_browsers_during_two_refreshes(app, web, home, site, configure, clock):
    configure(feeds=[site.publish(outlet, items) for outlet, items in demo_outlets(clock()).items()])

    def browse():
        client, statuses = web.test_client(), set()
        for page in random.Random(threading.current_thread().name[-2:]).sample(PAGES, 4):
            statuses.add(client.get(page).status_code)
        return statuses | {client.submit("/marks", {"ids": "1,2", "mark": "read", "back": "/status"}).status_code}

    with App(home, clock) as command:
        first, second, *statuses = at_once(lambda: work.refresh(app), lambda: work.refresh(command), *[browse] * 20)
    assert statuses == [{200}] * 20
    assert (first.new + second.new, app.store.analyses.counted(), stray_words(app)) == (40, 40, [])


def test_feeds_added_at_once_are_all_kept(app, site):
    addresses = [site.publish(f"Log {n}", []) for n in range(6)]
    at_once(*(lambda address=address: subscriptions.add(app, address) for address in addresses * 2))
    assert sorted(feed.url for feed in app.settings.feeds) == addresses


def test_rules_added_at_once_are_all_kept(app, web):
    rules = [{"action": "mute", "word": f"word{n}"} for n in range(6)]
    at_once(*(lambda rule=rule: web.test_client().submit("/settings/rules", rule) for rule in rules))
    assert len(app.settings.rules) == len(rules)


def test_threads_share_the_parts_that_are_built_on_first_use(app):
    assert len(set(at_once(*[lambda: (app.runner, app.models, app.search)] * 8))) == 1


def test_edits_merges_and_clean_ups_keep_what_matters_and_the_index_in_step(app, client, stock, site, configure, clock):
    outlets = demo_outlets(clock())
    starred = next(iter(stock(outlets).values()))
    app.store.marks.set([starred.id], starred=True)
    post = app.store.posts.get(app.runner.execute(app.runner.create("blog", Request(TRIAL))).id)
    make_digest(app)
    stock(
        {
            name: [Item(f"{i.title} again", f"{i.text}\nCorrected.", i.published) for i in items]
            for name, items in outlets.items()
        }
    )
    first, *others = app.store.feeds.subscribed()
    site.routes[first.url.removeprefix(site.url)] = Reply(status=301, headers={"Location": others[0].url})
    work.refresh(app)
    assert (len(app.store.feeds.subscribed()), app.store.articles.count()) == (len(others), 40)

    clock.advance(days=30)
    configure(keep_days=1)
    work.refresh(app)
    kept = {starred.id, *(reference.article_id for reference in post.references)}
    assert {article.id for article in app.store.articles.newest(limit=1000)} == kept
    for page in [*PAGES, "/posts/1", "/runs/1", "/digests/1", *(f"/articles/{number}" for number in kept)]:
        assert client.get(page).status_code == 200
    assert stray_words(app) == []


def test_all_who_ask_for_a_new_secret_get_the_same(app):
    assert len(set(at_once(*[lambda: app.store.preferences.secret("feed")] * 8))) == 1
