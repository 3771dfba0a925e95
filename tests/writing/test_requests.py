from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catchup.errors import BadInput
from catchup.store.runs import Request
from catchup.writing.blog.analyze import read_request
from catchup.writing.replies import cited_sentences, labelled_lines

TUESDAY = datetime(2026, 3, 10, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("request_", "topic", "days", "words", "language"),
    [
        ("what happened at Kelpwright last week, short, for engineers", "Kelpwright", 9, 300, "en"),
        ("Write a long post about the harbour tram", "the harbour tram", None, 1000, "en"),
        ("tidal power in the past 3 days, 800 words, in Japanese", "tidal power", 3, 800, "ja"),
        ("latest news on Storm Ilka today", "Storm Ilka", 1, 600, "en"),
        ("先週の汐見市の灯台について日本語で短く", "汐見市の灯台", 9, 300, "ja"),
        (
            "Short sellers brace for floods in French towns",
            "Short sellers brace for floods in French towns",
            None,
            600,
            "en",
        ),
        ("the sale of Harbour Today", "the sale of Harbour Today", None, 600, "en"),
        ("herring, 9000 words", "herring", None, 1500, "en"),
    ],
)
def test_a_request_gives_topic_period_length_and_language(request_, topic, days, words, language):
    brief = read_request(Request(request_), "en", TUESDAY)
    assert (brief.topic, brief.words, brief.language) == (topic, words, language)
    assert brief.since == (days and TUESDAY - timedelta(days=days))


def test_an_overlong_request_is_refused():
    with pytest.raises(BadInput, match="1,000 characters"):
        read_request(Request("tram " * 300), "en", TUESDAY)


def test_a_reply_gives_plain_sentences_with_their_citations():
    reply = """Sure! Here is the section:
## The vote
- The council **approved** the tram. [1] It has nine stops [2, 9]. See [this](http://x.invalid) plan (Passage 1).
The work begins in"""
    found = [(sentence.text, sentence.cites) for sentence in cited_sentences(reply, "en", 2)]
    assert found == [("The council approved the tram.", (0,)), ("It has nine stops.", (1,)), ("See this plan.", (0,))]


def test_labels_are_read_however_they_are_decorated():
    reply = '**Title:** "A tram"\n1. The vote\n[2] The cost\nNo label'
    assert labelled_lines(reply) == [("title", "A tram"), ("1", "The vote"), ("2", "The cost"), ("", "No label")]


@given(
    st.lists(st.sampled_from([*'[]().。:*#"“”\n -', "1", "12", "Tram", "<b>", "灯台"]) | st.text(max_size=4)).map(
        "".join
    )
)
def test_any_text_can_be_read_as_a_reply_or_a_request(text):
    for sentence in cited_sentences(text, "en", 3):
        assert sentence.text == " ".join(sentence.text.split())
        assert set(sentence.cites) <= {0, 1, 2}
    assert len(labelled_lines(text)) <= len(text.splitlines())
    assert 120 <= read_request(Request(text[:1000]), "en", TUESDAY).words <= 1500
