"""One bad article, setting or clock must hold up nothing else."""

import json
import threading
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from apscheduler.schedulers import base

from catchup import scheduler
from catchup.analysis import analyst
from catchup.app import summarising, work
from catchup.app.schedules import start_what_is_due
from catchup.errors import BadInput
from catchup.intake import rounds
from catchup.models import endpoint
from catchup.store.analyses import MODEL_TRIES
from catchup.workers.pool import Workers
from tests.support.library import TRIAL
from tests.support.model import JSON
from tests.support.site import Item, Reply

PIER = "The council will rebuild the pier at Port Ellery next year, after storms damaged its legs."
MATCH = "The striker scored twice as Dunmore won the county cup on Sunday, in front of a record crowd."


@pytest.fixture
def news(clock):
    return {"Log": [Item("Win", MATCH, clock()), Item("Pier", PIER, clock() - timedelta(hours=2))]}


@pytest.mark.parametrize("part", ["read_document", "summarise"])
def test_an_article_that_trips_the_analysis_goes_without(part, app, stock, news, monkeypatch, caplog):
    real = getattr(analyst, part)
    monkeypatch.setattr(analyst, part, lambda *given: [][0] if "striker" in str(given) else real(*given))
    articles = stock(news)
    assert (articles["Pier"].summary, articles["Win"].summary, app.store.analyses.pending()) == (PIER, "", 0)
    assert f"Article {articles['Win'].id} could not be analysed" in caplog.text


def test_an_analysis_that_fails_for_every_article_is_kept_for_later(app, stock, news, monkeypatch):
    monkeypatch.setattr(analyst, "summarise", lambda *_: [][0])
    with pytest.raises(IndexError):
        stock(news)
    assert app.store.analyses.pending() == 2


def test_a_small_page_that_hangs_the_extractor_is_given_up(stock, news, site, configure, monkeypatch):
    monkeypatch.setattr(rounds, "Workers", partial(Workers, seconds=1))
    table = "<html><body><article><table>" + "<tr><td colspan=999 rowspan=999>x" * 7000
    site.routes["/log-/0"] = Reply(table, headers={"Content-Type": "text/html"})
    configure(full_text="always")
    assert stock(news)["Win"].summary == MATCH
    assert "/log-/0" in [request.path for request in site.requests]


@pytest.mark.parametrize("content", ["Résumé".encode("latin-1"), b"{{ title + 1 }}"])
def test_a_broken_prompt_is_named_and_costs_no_article_its_turn(content, app, stock, news, model, configure):
    prompt = app.home.templates("prompts")[0] / "summarize.md"
    prompt.parent.mkdir(parents=True)
    prompt.write_bytes(content)
    configure(llm=model.settings)
    for _ in range(MODEL_TRIES):
        with pytest.raises(BadInput, match=r"summarize\.md cannot be used"):
            stock(news)
    prompt.unlink()
    assert summarising.summarise_pending(app) == 2


@pytest.mark.parametrize("culprit", ["model", "check"])
def test_an_article_that_cannot_be_summarised_holds_up_no_other(culprit, stock, model, configure, clock, monkeypatch):
    real = summarising.rewrite
    if culprit == "check":
        monkeypatch.setattr(summarising, "rewrite", lambda *given: [][0] if MATCH in given else real(*given))
    monkeypatch.setattr(endpoint, "RETRY_PAUSES", {})
    model.answer = lambda prompt: Reply(status=500) if MATCH in prompt else PIER
    configure(llm=model.settings)
    older = [Item(f"Pier {n}", f"{PIER}\nBuoy {n} is adrift.", clock() - timedelta(hours=n)) for n in range(1, 5)]
    articles = stock({"Log": [Item("Win", MATCH, clock()), *older]})
    assert [title for title, article in articles.items() if article.summary_by != "scripted"] == ["Win"]


@pytest.mark.parametrize(
    "data", [[None], [{"embedding": None}], [{"embedding": "text"}], [{"embedding": [0, 0]}], [{"embedding": []}]]
)
def test_embeddings_that_make_no_sense_leave_words_to_do_the_work(data, app, stock, news, model, configure):
    def embed(request):
        return Reply(json.dumps({"data": data * len(json.loads(request.body)["input"])}), headers=JSON)

    model.routes["/v1/embeddings"] = embed
    configure(embeddings=model.settings)
    assert stock(news)["Pier"].summary == PIER
    assert [hit.article.title for hit in app.search.find("pier")] == ["Pier"]
    assert [notice.key for notice in app.store.notices.all()] == ["embeddings"]


@pytest.mark.parametrize("folder", ["~nobody-at-all/model", "a\0b", "é" * 500])
def test_a_model_folder_that_cannot_exist_is_reported(folder, app, stock, news, configure):
    configure(embeddings=folder)
    assert stock(news)["Pier"].summary == PIER
    assert [notice.key for notice in app.store.notices.all()] == ["download-embeddings"]


def test_a_complaint_about_a_model_goes_with_the_model(app, stock, news, model, configure):
    model.answer = Reply(status=401)
    configure(llm=model.settings, embeddings=model.settings)
    stock(news)
    assert {notice.key for notice in app.store.notices.all()} == {"model", "embeddings"}
    configure(llm=None, embeddings="none")
    work.refresh(app)
    assert app.store.notices.all() == []


def test_a_schedule_made_while_the_clock_was_ahead_still_runs(app, library, configure, clock):
    configure(schedules=[{"workflow": "blog", "request": TRIAL}])
    for days in (365, -365, 1):
        clock.advance(days=days)
        start_what_is_due(app)
    app.runner.join()
    assert [run.status for run in app.store.runs.recent()] == ["done"]


def test_schedules_that_differ_only_in_their_time_each_run(app, library, configure, clock):
    configure(schedules=[{"workflow": "blog", "request": TRIAL, "at": at} for at in ("18:00", "13:00", "18:00")])
    counts = []
    for hours in (0, 2, 5, 1):
        clock.advance(hours=hours)
        start_what_is_due(app)
        app.runner.join()
        counts.append(len(app.store.runs.recent()))
    assert counts == [0, 1, 2, 2]


def test_the_ticks_go_on_after_the_clock_is_put_back(app, monkeypatch):
    ticks, error = threading.Semaphore(0), [timedelta(days=1)]

    class WrongClock(datetime):
        @classmethod
        def now(cls, zone=UTC):
            return datetime.now(zone) + error[0]

    monkeypatch.setattr(base, "datetime", WrongClock)
    monkeypatch.setattr(scheduler, "utc_now", WrongClock.now)
    monkeypatch.setattr(scheduler, "TICK", timedelta(seconds=0.05))
    monkeypatch.setattr(scheduler.Background, "_tick", lambda _: ticks.release())
    with scheduler.Background(app):
        assert all(ticks.acquire(timeout=20) for _ in range(2))
        error[0] = timedelta()
        while ticks.acquire(blocking=False):
            pass
        assert all(ticks.acquire(timeout=20) for _ in range(3))
