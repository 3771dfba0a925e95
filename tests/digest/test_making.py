from datetime import timedelta

import pytest

from catchup.app import work
from catchup.app.digests import make_digest, new_run
from catchup.clock import utc_now
from catchup.writing.digest.markdown import as_markdown
from tests.support.judge import approve, is_judging
from tests.support.news import FERRY, morning_news, notes
from tests.support.site import Item, Reply

LAWSUIT = f"""A judge halted the Port Ellery electric ferry order on Wednesday after a rival shipyard sued.
{FERRY}"""
REHASH = """Port Ellery will swap its three diesel ferries for electric boats by 2029, it decided on Tuesday.
Marta Quill, who chairs the board, said Skerry Island gets the first electric ferry next spring."""


@pytest.fixture
def news(stock, clock):
    return stock(morning_news(clock()))


def headlines(digest):
    return [item.headline for item in digest.items + digest.rest]


def test_a_story_is_told_once_with_every_source(app, news):
    digest = make_digest(app)
    assert len(digest.items) == 3
    assert set(digest.items[0].outlets) == {"Harbour Log", "Coast Courier", "Island Times"}
    assert digest.items[0].summary == news[digest.items[0].headline].summary
    written = (app.home.data / "digests" / "2026-03-10-1.md").read_text("utf-8")
    assert written == as_markdown(digest)
    assert all(f"]({article.url})" in written for article in news.values())
    assert make_digest(app) is None


def test_a_source_goes_by_its_outlets_name(app, stock, clock):
    stock({"Business - Harbour Post: all day": notes(clock(), 1)})
    assert list(make_digest(app).items[0].outlets) == ["Harbour Post"]


def test_a_large_backlog_makes_one_digest_of_the_usual_size(app, stock, clock):
    stock({"Chatter": notes(clock(), 60)})
    digest = make_digest(app)
    assert (len(digest.items), len(digest.rest), digest.unlisted) == (12, 15, 33)
    assert make_digest(app) is None


def test_after_days_away_a_big_story_beats_the_latest_small_ones(app, stock, clock):
    stock(morning_news(clock()) | {"Daybook": notes(clock(), 20, "old")})
    clock.advance(days=6)
    stock({"Chatter": notes(clock(), 5)})
    assert len(make_digest(app).items[0].sources) == 3


def test_read_muted_and_unwanted_articles_stay_out(app, news, configure):
    app.store.marks.set([news["What the frost did to my beans"].id], read=True)
    app.store.memories.add("no sport")
    configure(rules=[{"mute": "Fishermen"}])
    work.refresh(app)
    [item] = make_digest(app).items
    assert set(item.outlets) == {"Harbour Log", "Island Times"}


def test_a_story_returns_with_news_as_an_update(app, news, stock, clock):
    make_digest(app)
    clock.advance(hours=20)
    title = "Judge halts Port Ellery electric ferries as shipyard sues"
    later = stock({"Law Report": [Item(title, LAWSUIT, clock())]})
    assert later[title].story == news["Electric ferries for Port Ellery"].story
    digest = make_digest(app)
    [item] = digest.items
    assert (item.update, list(item.outlets)) == (True, ["Law Report"])
    assert item.summary.startswith("A judge halted")
    assert "### Update: [Judge halts" in as_markdown(digest)


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Port Ellery votes for electric ferries", f"{FERRY}\nFares will not rise."),
        ("Port Ellery ditches diesel ferries, goes electric", REHASH),
    ],
)
def test_a_copy_or_a_rehash_is_not_news(app, news, stock, clock, title, text):
    make_digest(app)
    clock.advance(hours=20)
    stock({"Late Edition": [Item(title, text, clock())]})
    assert make_digest(app) is None


def test_an_article_that_was_not_analysed_yet_comes_in_the_next_digest(app, news, site, clock):
    site.publish("Touchline", notes(clock() - timedelta(days=1), 1))
    work.refresh(app, fetch_only=True)
    assert "Noten0" not in headlines(make_digest(app))
    work.analyse(app)
    assert headlines(make_digest(app)) == ["Noten0"]


def test_a_clock_that_goes_back_neither_repeats_nor_loses(app, news, stock, clock):
    make_digest(app)
    clock.advance(days=-2)
    stock({"Chatter": notes(clock(), 1)})
    assert headlines(make_digest(app)) == ["Noten0"]


def test_a_last_step_that_is_repeated_makes_no_second_digest(app, news):
    first = app.runner.execute(new_run(app))
    app.runner.rewind(first, 2)
    assert app.runner.execute(first.id).status == "done"
    assert app.store.digests.last_id() == 1


def test_two_digests_at_once_share_no_story(app, news):
    runs = [new_run(app) for _ in range(4)]
    for thread in [app.runner.launch(run) for run in runs]:
        thread.join()
    assert sorted(app.runner.get(run).status for run in runs) == ["done", "refused", "refused", "refused"]


def test_the_model_writes_the_missing_summaries_and_they_are_checked(app, news, configure, model):
    true = "Port Ellery’s harbour board voted to replace three diesel ferries with electric boats by 2029."
    model.answer = lambda prompt: approve(prompt) if is_judging(prompt) else f"{true} It will cost $90 million."
    configure(llm=model.settings)
    digest = make_digest(app)
    assert [(item.summary == true, item.summary_by) for item in digest.items] == [
        (True, "scripted"),
        (False, "built-in"),
        (False, "built-in"),
    ]
    assert "$90" not in as_markdown(digest)


def test_a_model_that_fails_does_not_stop_the_digest(app, news, configure, model):
    model.answer = Reply(status=401)
    configure(llm=model.settings)
    assert {item.summary_by for item in make_digest(app).items} == {"built-in"}
    assert len(model.prompts) == 1


def test_it_is_worded_in_the_language_of_the_settings(app, news, configure):
    configure(language="ja")
    markdown = as_markdown(make_digest(app))
    assert markdown.startswith("# 2026年3月10日火曜日のダイジェスト\n")
    assert "\n## スポーツ\n" in markdown


def test_the_command(catchup, stock, clock):
    clock.now = utc_now()
    articles = stock(morning_news(clock()))
    unsendable = catchup("digest", "--send")
    assert (unsendable.exit_code, unsendable.stdout) == (2, "")
    [first] = catchup("digest", "--json").rows
    assert {n for item in first["items"] for n in item["article_ids"]} == {a.id for a in articles.values()}
    second = catchup("digest", "--json")
    assert (second.exit_code, second.rows[0]["items"]) == (0, [])
