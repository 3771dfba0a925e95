import pytest

from tests.support.assistant import FARES, on
from tests.support.site import Item, Reply


def outlets(told):
    return [source.outlet for source in told.turn.answer.references]


def quotes(told):
    return [citation.quote for statement in told.turn.answer.statements for citation in statement.citations]


def test_with_no_model_the_answer_is_the_best_passage_attributed(catchup, library):
    result = catchup("ask", "How much will the Skerry ferry fare be?", "--json")
    [row] = result.rows
    first, article = row["sentences"][0], library["Skerry ferry fare to rise in April"]
    assert result.exit_code == 0
    assert first["citations"] == [{"article_id": article.id, "url": article.url, "quote": FARES}]
    assert "Harbour Post" in first["text"]
    assert article.url in row["markdown"]


@pytest.mark.parametrize(
    "question", ["Who won the chess olympiad?", "What did Senator Zorblax say about the ferry?", '"*(^ OR']
)
def test_it_says_so_when_the_articles_do_not_know(catchup, library, question):
    result = catchup("ask", question, "--json")
    assert (result.exit_code, result.rows[0]["status"], result.rows[0]["sentences"]) == (1, "refused", [])
    assert result.rows[0]["markdown"] == "Your articles do not answer that.\n"


def test_a_question_about_two_articles_cites_both(talk):
    told = talk(
        "Does the Harbour Post article say that volunteers restored the lighthouse museum's lantern, "
        "while the Island Courier article reports that a goalkeeper saved penalties in the cup final?"
    )
    assert {source.title.split()[0] for source in told.turn.answer.references} == {"Lighthouse", "Rovers"}


def test_a_question_about_one_outlet_is_answered_from_it_alone(talk):
    assert outlets(talk("What did the Island Courier say about the Skerry ferry?")) == ["Island Courier"]
    assert talk("What did the Island Courier say about the lighthouse museum?").run.status == "refused"


def test_a_feed_named_after_a_subject_does_not_hide_the_news_about_it(talk, stock):
    stock({"Orla Quay": [Item("Notes from my garden", "The tulips by the back wall came up early this spring again.")]})
    assert outlets(talk("Did Orla Quay admit that the ferry lost money?"))[0] == "Harbour Post"


def test_a_period_narrows_the_answer_but_an_outlets_name_does_not(talk, stock):
    stock({"Gannet Today": [Item("Puffins return", "The first puffins of spring were counted on the cliffs.", on(2))]})
    assert talk("Any news about puffins today?").run.status == "refused"
    assert outlets(talk("What did Gannet Today say about puffins?")) == ["Gannet Today"]


def test_the_others_are_the_outlets_not_yet_heard(talk):
    talk("What did the Harbour Post say about the Skerry ferry fare?")
    assert outlets(talk("and what did the others say?")) == ["Island Courier"]
    assert talk("anyone else?").run.message == "Your articles have nothing more on that."


def test_more_repeats_nothing(talk):
    first, second = talk("Why is the Skerry ferry fare rising?"), talk("tell me more")
    assert all("Skerry" in quote for quote in quotes(second))
    assert not set(quotes(first)) & set(quotes(second))


def test_a_pronoun_leans_on_the_question_before_and_a_new_subject_does_not(talk, app):
    app.store.memories.add("keep answers short")
    assert quotes(talk("Why is the Skerry ferry fare rising?")) == [FARES]
    assert "Children" in quotes(talk("Do children pay it?"))[0]
    assert "reopened" in quotes(talk("When did the lighthouse museum reopen?"))[0]


def test_the_command_goes_on_only_with_a_recent_conversation_and_a_follow_up(catchup, library):
    asked = ["What did the Harbour Post say about the ferry fare?", "and the others?", "Who won the cup final?"]
    first, second, third = (catchup("ask", text, "--json").rows[0] for text in asked)
    assert first["conversation"] == second["conversation"] != third["conversation"]
    assert "Island Courier" in second["markdown"]


def test_what_is_new_leaves_out_what_is_unwanted_until_it_is_asked_for(talk, app):
    assert "Rovers" in talk.markdown(talk("What's new?"))
    app.store.memories.add("No sport, please")
    overview = talk.markdown(talk("What's new?"))
    assert ("Skerry" in overview, "Rovers" in overview) == (True, False)
    assert "Rovers" in talk.markdown(talk("Any sports news?"))
    assert "Rovers" in talk.markdown(talk("Who won the football cup final?"))


def test_a_short_question_is_not_taken_for_another_language(talk):
    assert talk("Will the Skerry ferry fare rise?").turn.answer.language == "en"


def test_a_japanese_question_is_answered_in_japanese(talk, stock):
    text = "港湾局は九日、燃料費の高騰のため、離島航路の運賃を四月から1400円に値上げすると発表した。"
    stock({"みなと新聞": [Item("離島航路の運賃、四月に値上げ", text, on(9))]})
    told = talk("離島航路の運賃はいくらですか？")
    assert quotes(told) == [text]
    assert "と報じた" in told.turn.answer.body


def test_only_the_models_supported_sentences_are_shown(talk, script):
    true = "Fuel costs have doubled, so the fare will rise to £14, the harbour board said."
    false = "The fare will rise to £95 [1]. Senator Zorblax resigned over it [2]."
    script(answer=f"The question: Will the Skerry ferry fare rise?\n\nThe answer: Yes, f{true[1:]} [1] {false}")
    told = talk("Will the Skerry ferry fare rise?")
    assert [statement.text for statement in told.turn.answer.statements] == [true]
    assert quotes(told) == [FARES]


@pytest.mark.parametrize("reply", ["", "Senator Zorblax resigned [1].", '{"answer": 3}', Reply(status=401)])
def test_a_useless_model_leaves_the_passages_to_speak(talk, script, reply):
    script(answer=reply)
    told = talk("Why is the Skerry ferry fare rising?")
    assert FARES in quotes(told)
    assert "Zorblax" not in talk.markdown(told)


def test_a_model_may_say_that_the_passages_do_not_answer(talk, script):
    script(answer="UNKNOWN")
    assert talk("Why is the Skerry ferry fare rising?").run.status == "refused"


def test_the_persona_and_the_memory_reach_the_model(talk, script, model, configure, app):
    script()
    configure(persona="A dry old sailor.")
    app.store.memories.add("use metric units")
    talk("Why is the Skerry ferry fare rising?")
    assert "A dry old sailor." in model.prompts[0]
    assert "use metric units" in model.prompts[0]


@pytest.mark.parametrize(
    ("rewritten", "taken"), [("Who restored the lighthouse museum?", True), ("Who restored Zorblax?", False)]
)
def test_a_models_reading_of_a_follow_up_may_use_only_the_conversations_words(talk, script, model, rewritten, taken):
    script()
    talk("When did the lighthouse museum reopen?")
    talk("Who won the football cup final?")
    model.answer = lambda prompt: rewritten if "Rewrite that question" in prompt else ""
    assert (talk("Who restored it?").turn.subject == rewritten) is taken


@pytest.mark.parametrize(("written", "kept"), [("They asked about a museum.", "a museum"), ("", "lighthouse museum")])
def test_older_turns_are_summarised(talk, script, model, written, kept):
    script()
    model.answer = lambda prompt: written if "In two or three sentences" in prompt else ""
    talk("When did the lighthouse museum reopen?")
    for _ in range(6):
        talk("Who won the football cup final?")
    talk("And who saved?")
    prompt = [prompt for prompt in model.prompts if "Rewrite that question" in prompt][-1]
    assert prompt.count("Reader:") == 3
    assert kept in prompt.partition("Earlier:")[2].splitlines()[0]


@pytest.mark.parametrize(("text", "cause"), [(" ？", "Type a question"), ("ferry " * 200, "1,000 characters")])
def test_an_empty_or_endless_question_is_refused(catchup, app, text, cause):
    result = catchup("ask", text)
    assert (result.exit_code, cause in result.stderr, app.store.runs.recent()) == (2, True, [])


def test_the_answer_workflow_runs_outside_a_conversation(catchup, library):
    assert "£14" in catchup("run", "answer", "How much is the Skerry ferry fare?").stdout
