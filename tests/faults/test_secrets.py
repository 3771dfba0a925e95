"""A secret goes to the service that it is for, and nowhere else."""

import pytest

from catchup.app import subscriptions
from catchup.app.connecting import connect_model
from catchup.app.digests import make_digest
from catchup.app.pages import fetch_page_now
from catchup.app.work import refresh
from catchup.store.runs import Request
from tests.intake.support import PROSE, item, page, poll, rss, titles
from tests.support.library import TRIAL, demo_outlets
from tests.support.pages import crawl
from tests.support.site import Reply

SECRET = "hush0123456789hush"


def test_a_secret_that_the_app_saved_goes_when_nothing_names_it(app, client, home, model, site):
    home.secrets_file.write_text("MINE=kept\n")
    app.settings_file.update({"persona": "${MINE}"})
    model.answer = "Ready."
    connect_model(app, model.settings["base_url"], "first-key", "scripted", None)
    connect_model(app, model.settings["base_url"] + "/", "second-key", "scripted", None)
    feed = subscriptions.add(app, site.publish("Log", []).replace("//", f"//ada:{SECRET}@"))
    assert [word in home.secrets_file.read_text() for word in ("first-key", "second-key", SECRET)] == [0, 1, 1]

    client.submit("/settings/model/disconnect")
    assert [word in home.secrets_file.read_text() for word in ("second-key", SECRET)] == [0, 1]
    subscriptions.remove(app, feed.id)
    app.settings_file.update({"persona": None})
    assert (home.secrets_file.read_text(), app.settings_file.problem) == ("MINE=kept\n", None)


@pytest.mark.parametrize("path", [f"/log?token={SECRET}", f"/{SECRET}/log.xml"])
def test_a_removed_feeds_address_leaves_the_database_and_is_still_known_if_it_returns(path, app, site, home):
    site.routes[path] = Reply(rss(item("Plain"), item("Starred", PROSE[0])))
    site.routes["/starred"] = page(*PROSE)
    address = site.url.replace("//", f"//ada:{SECRET}@") + path
    feed = subscriptions.add(app, address)
    refresh(app)
    app.store.marks.set([1], starred=True)

    subscriptions.remove(app, feed.id)
    app.store.database.read("pragma wal_checkpoint(truncate)")
    assert SECRET.encode() not in home.database.read_bytes()
    assert titles(app) == ["Starred"]
    fetch_page_now(app, 1)

    assert subscriptions.add(app, address).id == feed.id
    assert (poll(app).new, titles(app)) == (0, ["Plain", "Starred"])


def test_a_feed_that_returns_with_a_new_token_is_the_same_feed(app, configure):
    def ids(*tokens):
        configure(feeds=[f"https://a.test/feed?token={token}" for token in tokens])
        return sorted(feed.id for feed in subscriptions.listing(app))

    assert [ids("one"), ids(), ids("one"), ids(), ids("two"), ids("three", "four")] == [[1], [], [1], [], [1], [1, 2]]


@pytest.mark.parametrize("key", ["digest", "feeds", "language", "base_url"])
def test_a_secret_under_the_wrong_key_is_not_quoted(key, client, configure, catchup, monkeypatch):
    monkeypatch.setenv("HOOK", f"slack://{SECRET}/{'x' * 300}")
    configure(**{key: "${HOOK}"})
    for told in (client.get("/").text, catchup("feeds").stderr, catchup("doctor").stdout):
        assert ("feeds.yaml, line" in told, SECRET in told.lower()) == (True, False)


def test_no_page_command_log_or_prompt_holds_a_secret(
    app, web, client, catchup, configure, site, model, clock, monkeypatch, caplog
):
    monkeypatch.setenv("SECRET", SECRET)
    for number, (outlet, items) in enumerate(demo_outlets(clock()).items()):
        feed = site.routes[site.publish(outlet, items).removeprefix(site.url)]
        site.routes[f"/{number}?token={SECRET}"] = site.routes[f"/{SECRET}/{number}"] = feed
    site.routes[f"/moved/{SECRET}"] = Reply(status=301, headers={"Location": f"/{SECRET}/2"})
    site.routes[f"/hook/{SECRET}"] = Reply(f"No such hook: {SECRET}", 404)
    model.answer = lambda _: Reply(f"No credit on {SECRET}", 400) if len(model.prompts) % 5 == 0 else "Nothing."
    configure(
        feeds=[
            site.url + path for path in ("/0?token=${SECRET}", "/${SECRET}/1", "/moved/${SECRET}", "/gone/${SECRET}")
        ],
        llm={**model.settings, "api_key": "${SECRET}"},
        digest={"deliver": site.url.replace("http", "json") + "/hook/${SECRET}"},
    )
    subscriptions.add(app, f"{site.url}/3?token={SECRET}")
    refresh(app)
    app.runner.execute(app.runner.create("blog", Request(TRIAL)))
    client.submit(f"/digests/{make_digest(app).id}/send")

    commands = ["feeds --json", "export", "refresh", "articles --json", "trace 1 --json", "posts 1", "doctor"]
    told = {command: catchup(*command.split()).output for command in commands}
    told |= {path: client.get(path, query_string=query).text for path, query in crawl(web, client)[0]}
    log = [record.getMessage() for record in caplog.records if record.name != "apprise"]  # which only pytest hears
    told |= {"log": str(log), "prompts": str(model.prompts), "feeds.yaml": app.home.settings_file.read_text()}
    assert [place for place, text in told.items() if SECRET in text] == []
