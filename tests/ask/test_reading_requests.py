import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catchup.analysis.wishes import read_wishes
from catchup.assistant.conversation import is_follow_up
from catchup.assistant.decisions import read_decision
from catchup.assistant.routing import route
from catchup.assistant.tools import Result, Tool, number, shown, takes, text
from catchup.errors import BadInput

TOOLS = ["search", "article", "today", "subscribe", "almanac.tide"]
SEARCH = Tool("search", "", "read", takes("query", query=text("", 50), days=number("")), Result)
FRAGMENTS = [
    *("Tool:", "Action:", "Action Input:", "Thought:", "Answer:", "query:", "days:", "search", "finish"),
    *("\n", " ", "{", "}", "[", "]", "(", ")", '"', "'", "`", "**", ":", ",", "=", "\\"),
    *("almanac.tide", "\0", "\ud800", "²", "１", "9" * 30, "Tool: search\nquery: ferry\ndays: "),
    *('{"tool": "search", "query": ', '{"name": ', '"arguments": ', '"\\ud800"', "NaN", "1e999", "null", "7", "ferry"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("request_", "without", "with_model"),
    [
        ("Who won the cup?", "answer", "answer"),
        ("ferry fares", "answer", "answer"),
        ("Can you tell me about the ferry?", "answer", "answer"),
        ("Did the mayor publish the report and send it to the council?", "answer", "answer"),
        ("Remember when the ferry sank?", "answer", "assistant"),
        ("Please write a short post about the ferry", "blog", "blog"),
        ("Write a post about supply and demand", "blog", "blog"),
        ("フェリーについて記事を書いて", "blog", "blog"),
        ("Make a digest.", "digest", "digest"),
        ("ダイジェストを作る", "digest", "digest"),
        ("Write a post about the ferry and then publish it", "assistant", "assistant"),
        ("Find the biggest story of the week and mute it", "answer", "assistant"),
    ],
)
def test_a_plain_request_goes_straight_to_its_workflow(request_, without, with_model):
    ways = [route(request_, model=model, outside_tools=False).workflow for model in (False, True)]
    assert ways == [without, with_model]


@pytest.mark.parametrize(
    ("request_", "tool", "arguments"),
    [
        ("Remember that I want no sport.", "remember", {"text": "I want no sport"}),
        ("From now on, keep posts short please", "remember", {"text": "keep posts short"}),
        ("スポーツはいらないと覚えて", "remember", {"text": "スポーツはいらない"}),
        ("could you follow example.org/feed.xml?", "subscribe", {"url": "example.org/feed.xml"}),
        ("Mute all news about “Tern Athletic”", "mute", {"word": "Tern Athletic"}),
        ("publish post 12", "publish", {"post_id": "12"}),
    ],
)
def test_a_spelled_out_call_needs_no_model(request_, tool, arguments):
    way = route(request_, model=True, outside_tools=True)
    assert (way.tool, way.arguments) == (tool, arguments)


@pytest.mark.parametrize(
    "asked", ["and the others?", "Why?", "What did she say?", "How much did it cost?", "他の媒体は？"]
)
def test_follow_ups(asked):
    assert is_follow_up(asked)


@pytest.mark.parametrize(
    "asked", ["Did Orla Quay lose her job?", "What's new?", "Is there a ferry strike?", "Who won this week?", "ferry"]
)
def test_questions_that_stand_alone(asked):
    assert not is_follow_up(asked)


@pytest.mark.parametrize(
    "reply",
    [
        "Thought: look it up\nTool: search\nquery: ferry fare",
        '**Tool:** `Search`\n- **Query:** "ferry fare"',
        "Tool: search\nquery: ferry fare\nResult: nothing\nTool: finish\nAnswer: made up",
        "Tool: search\nquery: ferry fare\n\nTool: subscribe\nurl: example.org",
        "Action: search\nAction Input: ferry fare",
        'Action: search\nAction Input: {"query": "ferry fare"}',
        'Tool: search(query="ferry fare")',
        "Tool: search(query: ferry fare)",
        "Tool: search ferry fare",
        "Tool: search\nArguments: query: ferry fare",
        'I will look.\nsearch("ferry fare")',
        '```json\n{\n  "tool": "search",\n  "query": "ferry fare"\n}\n```',
        '<tool_call>{"name": "search", "arguments": {"query": "ferry fare"}}</tool_call>',
        '{"function": {"name": "search", "arguments": "{\\"query\\": \\"ferry fare\\"}"}}',
        "Tool：search\r\nquery：ferry fare\r\n",
    ],
)
def test_a_call_is_read_in_whatever_form(reply):
    decision = read_decision(reply, TOOLS)
    assert (decision.tool, SEARCH.accepted(decision.arguments)) == ("search", {"query": "ferry fare"})


def test_an_address_keeps_its_colon_and_equals_sign():
    address = "https://example.org/?feed=rss2"
    assert read_decision(f"Tool: subscribe\nurl: {address}", TOOLS).arguments == {"url": address}
    assert read_decision(f"subscribe({address})", TOOLS).arguments == {"": address}


@pytest.mark.parametrize("reply", ["Tool: finish\nAnswer: It sank.", "Final answer: It sank.", "It sank."])
def test_anything_else_finishes(reply):
    decision = read_decision(reply, TOOLS)
    assert (decision.tool, decision.answer) == ("", "It sank.")


@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=4), max_size=25).map("".join))
def test_any_reply_gives_a_decision_that_can_be_stored_and_is_taken_or_refused(reply):
    decision = read_decision(reply, TOOLS)
    stored = json.dumps(vars(decision), ensure_ascii=False, allow_nan=False).encode()
    assert json.loads(stored)["arguments"] == decision.arguments
    try:
        arguments = SEARCH.accepted(decision.arguments)
    except BadInput:
        return
    assert isinstance(arguments["query"], str)
    assert 1 <= arguments.get("days", 1) <= 2**53


@pytest.mark.parametrize("days", ["1e1", 10.0, "10", "#10", "[10]"])
def test_a_whole_number_arrives_as_one(days):
    assert repr(SEARCH.accepted({"query": "ferry", "days": days})["days"]) == "10"


@pytest.mark.parametrize("days", ["*" * 3000, "NaN", "1e999", "-3", "[" * 3000, "²"], ids=lambda days: days[:5])
def test_anything_else_is_refused_in_a_few_words(days):
    with pytest.raises(BadInput, match=r"^Bad arguments for search: days: .{1,300}$"):
        SEARCH.accepted({"query": "ferry", "days": days})


def test_nothing_in_an_argument_stays_invisible():
    assert shown("港\u202egpj.exe\n\u200b") == "港\\u202egpj.exe\\n\\u200b"


@pytest.mark.parametrize(
    ("notes", "unwanted", "post_words"),
    [
        (["No sport, keep posts short"], ("sport",), 300),
        (["I don’t like crypto or celebrity gossip."], ("crypto", "celebrity gossip"), None),
        (["no more news about Orla Quay in my digest"], ("Orla Quay",), None),
        (["スポーツはいらない", "投稿は短く"], ("スポーツ",), 300),
        (["no long posts"], (), 300),
        (["keep posts short", "posts of about 800 words"], (), 800),
        (["no sport except cricket", "I like sport", "Norway matters to me"], (), None),
    ],
)
def test_preferences_are_read_with_no_model(notes, unwanted, post_words):
    wishes = read_wishes(notes)
    assert (wishes.unwanted, wishes.post_words) == (unwanted, post_words)
