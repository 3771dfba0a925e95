import threading

import pytest

from catchup.analysis.rewriting import read_answer
from catchup.app.summarising import summarise_now, summarise_pending
from catchup.app.work import refresh
from catchup.errors import CatchUpError
from catchup.models.tokens import estimate_tokens
from catchup.records import BUILT_IN
from tests.support.judge import approve, is_judging
from tests.support.model import JSON
from tests.support.site import Reply
from tests.understanding.news import CLINIC, MATCH, PIER, PIER_AGAIN

TRUE = "The Skerry Harbour Board voted on Monday to replace the timber pier that has carried the island ferry."
FALSE = "Divers found rot in 25 of the piles."
JAPANESE = "見出し: 桟橋を建て替えへ\n要約: 港湾委員会は月曜日、古い木造の桟橋を建て替えることを決めた。"


@pytest.fixture
def llm(model, configure):
    model.answer = TRUE
    configure(llm=model.settings)
    return model


def refusal(status):
    return Reply('{"error": {"message": "no"}}', status, JSON)


def test_one_small_call_and_only_what_passes_the_check(llm, stock, item):
    llm.answer = f"{TRUE} {FALSE} They will be burned."
    filler = "\n".join(f"Resident number {n} said that the old crossing would be missed by all." for n in range(300))
    pier = stock({"Log": [item("Pier", f"{PIER}\n{filler}")]})["Pier"]
    assert (pier.summary, pier.summary_by) == (TRUE, "scripted")
    [prompt] = llm.prompts
    assert estimate_tokens(prompt) < 900


@pytest.mark.parametrize("answer", [FALSE, "", "<think>First I should", "I cannot help with that request."])
def test_the_built_in_summary_stands_and_is_not_paid_for_again(app, llm, stock, item, configure, answer):
    llm.answer = answer
    assert stock({"Log": [item("Pier", PIER)]})["Pier"].summary_by == BUILT_IN
    configure(llm={**llm.settings, "model": "another"})
    refresh(app)
    assert len(llm.prompts) == 1


@pytest.mark.parametrize(
    "reply",
    [
        f"Sure! Here is a short summary of the article:\n\n{TRUE}",
        f"**Summary:** {TRUE}",
        f'---\ntitle: Pier\n---\n"{TRUE}"',
        f"## Summary\n- {TRUE}",
        f"{TRUE} Divers then found",
    ],
)
def test_an_answer_is_read_whatever_its_dress(reply):
    assert read_answer(reply, "en").sentences == (TRUE,)


def test_a_translation_is_searchable_and_reaches_copies(app, llm, stock, item, configure, titles):
    configure(language="ja")
    llm.answer = lambda prompt: approve(prompt) if is_judging(prompt) else JAPANESE
    stock({"Log": [item("Pier", PIER)], "Wire": [item("Pier", PIER)]})
    stock({"Late": [item("Pier", PIER)]})
    hits = app.search.find("桟橋")
    assert [hit.article.translated_title for hit in hits] == ["桟橋を建て替えへ"] * 3
    assert ("桟橋", True) in hits[0].passage
    assert len(llm.prompts) == 2
    configure(llm=None)
    stock({"Log": [item("Pier", MATCH)]})
    assert len(titles("桟橋")) == 2


def test_a_translation_waits_for_a_judge_that_is_away(app, llm, stock, item, configure):
    configure(language="ja")
    llm.answer = lambda prompt: refusal(401) if is_judging(prompt) else JAPANESE
    assert stock({"Log": [item("Pier", PIER)]})["Pier"].summary_by == BUILT_IN
    llm.answer = approve
    summarise_pending(app)
    assert app.store.articles.get(1).summary_by == "scripted"


def test_only_recent_unmuted_articles_and_the_widest_story_first(app, model, stock, item, configure):
    configure(rules=[{"action": "mute", "word": "striker"}])
    articles = stock(
        {
            "Log": [item("Clinic", CLINIC), item("Pier", PIER, hours=5), item("Win", MATCH)],
            "Post": [item("New pier", PIER_AGAIN, hours=4), item("Old", PIER, hours=24 * 9)],
        }
    )
    model.answer = TRUE
    configure(llm=model.settings)
    assert summarise_pending(app) == 3
    assert [prompt.split('"""\n')[1].splitlines()[0] for prompt in model.prompts] == ["New pier", "Clinic", "Pier"]
    summarise_now(app, articles["Old"].id)
    assert app.store.articles.get(articles["Old"].id).summary == TRUE
    with pytest.raises(CatchUpError, match="fact check"):
        summarise_now(app, articles["Win"].id)


def test_work_resumes_when_the_model_is_back(app, llm, stock, item):
    llm.answer = refusal(401)
    stock({"Log": [item("Pier", PIER)]})
    for _ in range(5):
        assert summarise_pending(app) == 0
    llm.answer = TRUE
    assert summarise_pending(app) == 1


def test_an_article_that_the_service_refuses_holds_up_nothing(app, llm, stock, item):
    llm.answer = lambda prompt: refusal(400) if "striker" in prompt else TRUE
    assert stock({"Log": [item("Win", MATCH), item("Pier", PIER, hours=2)]})["Pier"].summary == TRUE
    for _ in range(3):
        summarise_pending(app)
    asked = len(llm.prompts)
    summarise_pending(app)
    assert len(llm.prompts) == asked


def test_calls_run_side_by_side(llm, stock, item, configure):
    configure(llm={**llm.settings, "concurrency": 3})
    together = threading.Barrier(3, timeout=20)
    llm.answer = lambda _: str(together.wait())
    stock({"Log": [item("Pier", PIER), item("Win", MATCH), item("Clinic", CLINIC)]})
    assert (len(llm.prompts), together.broken) == (3, False)
