"""Posts with a language model, scripted."""

import re

import pytest

from tests.support.judge import approve, is_judging
from tests.support.library import TRIAL
from tests.support.site import Item, Reply

VOTE = "Larkhaven council approved the harbour tram by 13 votes to 11 after a debate that ran past midnight."
COST = "The harbour tram is budgeted at 92 million crowns, half of it from the national transport fund."
STOPS = "The harbour tram will run from the railway station to the fish market, with nine stops along the waterfront."
TRUE = "The harbour tram was approved by Larkhaven council, 13 votes to 11."
LIE = "Senator Quill Zorblax resigned after 7,391 ballots were found in Quintavia [1]."


@pytest.fixture
def script(stock, clock, model, configure):
    """Sets the model's answers for the post's opening, its plan and its rewrites. It leaves other sections empty."""
    stock({"Courier": [Item("Council approves the harbour tram", f"{VOTE}\n{COST}\n{STOPS}", clock.now)]})
    configure(llm=model.settings)

    def script(opening="", plan="", rewrite="", analysis="", judge=lambda prompt: ""):
        answers = {
            "post's opening": opening,
            "Give the post a title": plan,
            "Rewrite each": rewrite,
            "search queries": analysis,
        }
        model.answer = lambda prompt: (
            judge(prompt) if is_judging(prompt) else next((a for cue, a in answers.items() if cue in prompt), "")
        )

    return script


def actions(post):
    return [correction.action for correction in post.corrections]


@pytest.mark.parametrize("citation", [" [1]", "", " [7]"])
def test_a_true_sentence_is_kept_and_cited_whatever_number_it_gives(script, write, citation):
    script(TRUE + citation)
    post = write("the harbour tram")
    assert post.body.startswith(f"{TRUE}[^1]")
    assert (post.statements[0].citations[0].quote, post.kept, post.written_by) == (VOTE, 1, "scripted")


def test_a_wrong_figure_is_rewritten_once(script, write):
    script(TRUE.replace("13", "31"), rewrite=f"1: {TRUE}")
    post = write("the harbour tram")
    assert (post.statements[0].text, actions(post)) == (TRUE, ["rewritten"])
    assert "31" in post.corrections[0].reason


def test_a_sentence_that_stays_wrong_gives_way_to_a_quotation(script, write):
    wrong = TRUE.replace("13", "31")
    script(wrong, rewrite=f"1: {wrong}", judge=approve)
    post = write("the harbour tram")
    assert (post.statements[0].text, actions(post)) == (f"On 10 March, Courier reported: “{VOTE}”", ["replaced"])


def test_what_has_happened_is_not_told_as_still_to_come(script, write):
    script("Larkhaven council is expected to approve the harbour tram by 13 votes to 11.", judge=approve)
    assert "expected" not in write("the harbour tram").body


def test_a_flourish_that_the_source_lacks_is_not_kept(script, write):
    script(TRUE.replace("11.", "11, sparking a debate."), judge=approve)
    post = write("the harbour tram")
    assert "sparking" not in post.body
    assert "what follows “sparking”" in post.corrections[0].reason


def test_a_copied_sentence_is_marked_as_a_quotation(script, write):
    script(f"{VOTE} [1]")
    post = write("the harbour tram")
    assert (f"“{VOTE}”" in post.body, post.kept) == (True, 0)


def test_a_repeat_and_an_invention_are_dropped(script, write):
    script(f"{TRUE} {TRUE} {LIE}")
    post = write("the harbour tram")
    assert (post.body.count(TRUE), actions(post)) == (1, ["dropped", "dropped"])


def test_a_models_title_is_used_only_if_it_is_true(script, write):
    script(plan="Title: Larkhaven council approves the harbour tram")
    assert write("the harbour tram").title == "Larkhaven council approves the harbour tram"
    script(plan="Title: Zorblax approves the harbour tram")
    assert "Zorblax" not in write("harbour tram").title


def test_a_liar_gets_nothing_into_the_post_or_its_progress(app, library, model, configure, write):
    configure(llm=model.settings)
    model.answer = LIE
    post = write(f"{TRIAL}, 800 words")
    shown = post.title + post.body + repr(app.store.runs.events(post.id))
    assert not re.search("Zorblax|Quintavia|7,391", shown)
    assert len(post.statements) > 8
    assert 5 < app.store.calls.usage(post.id).calls <= 15


def test_english_articles_give_a_japanese_post(script, write):
    true, wrong = "ラークヘイブン議会は港の路面電車を13対11で承認した。", "反対は25票だった。"
    script(f"{true}[1]{wrong}[1]", analysis="English: the harbour tram", judge=approve)
    post = write("港の路面電車について日本語で")
    assert (post.statements[0].text, post.statements[0].across_languages) == (true, True)
    assert post.statements[0].citations[0].quote == VOTE
    assert wrong not in post.body


def test_the_built_in_engine_finishes_when_the_model_dies(app, script, model, write):
    model.answer = lambda prompt: "" if "search queries" in prompt else Reply(status=401)
    post = write("the harbour tram")
    assert (post.written_by, len(model.prompts)) == ("built-in", 2)
    assert any("built-in engine does the rest" in event.thought for event in app.store.runs.events(post.id))


def test_the_persona_reaches_the_model(script, model, configure, write):
    script(TRUE)
    configure(persona="a dry harbour pilot")
    write("the harbour tram")
    assert any("a dry harbour pilot" in prompt for prompt in model.prompts)


def test_a_copied_sentence_is_put_in_other_words_if_the_model_can(script, write):
    script(f"{VOTE} [1]", rewrite=f"1: {TRUE}")
    post = write("the harbour tram")
    assert (post.statements[0].text, actions(post)) == (TRUE, ["rewritten"])


def test_a_passage_is_not_told_again_in_other_words(script, write):
    script(f"{TRUE} By 13 votes to 11, the harbour tram was then quickly approved in Larkhaven.", judge=approve)
    assert write("the harbour tram").body.count("13 votes") == 1


@pytest.mark.parametrize(("lies", "is_kept"), [(1, True), (6, False)])
def test_a_draft_that_is_mostly_wrong_may_reword_less(script, write, lies, is_kept):
    reworded = "Larkhaven council finally approved the contested harbour tram, by 13 votes to 11."
    script(" ".join([reworded, *[LIE] * lies]), judge=approve)
    assert (reworded in write("the harbour tram").body) is is_kept
