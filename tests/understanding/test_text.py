import pytest
from hypothesis import given
from hypothesis import strategies as st

from catchup.text.language import detect_language, language_name
from catchup.text.prose import body_sentences
from catchup.text.sentences import split_sentences

NEWS = "The board voted on Monday to replace the pier."
AWKWARD = st.lists(
    st.sampled_from(
        ["Mr.", "U.S.", " ", "\n", "“", "”", '"', "「", "」", "。", "と", "The pier", ".", "?", "(AP) —", "\r"]
    )
    | st.text(max_size=8),
    max_size=40,
).map("".join)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Sen. Ada J. Vance of the U.S. Senate met Dr. Lee on Jan. 5.", "They agreed."],
        ["It was built in the U.S.", "The rest came later."],
        ["The No. 1 seed lost at 5 p.m. ET on Friday.", "It rained."],
        ['She said "No. We will not go."', "Then she left."],
        ["“Why now?” she asked.", "Nobody knew."],
        ["The dog barked.", "“This quotation goes on in the next paragraph."],
        ['He said , " we won . "', "It cost $ 3.5 million ."],
    ],
)
def test_english_is_split_where_a_reader_would(sentences):
    assert [sentence.text for sentence in split_sentences(" ".join(sentences))] == sentences


def test_a_japanese_quotation_stays_in_its_sentence():
    sentences = [
        "彼は「行く。必ず行く。」と言った。",
        "ところが、雨が降った。",
        "番組「朝です！」では、晴れと伝えた。",
        "本当？",
    ]
    assert [sentence.text for sentence in split_sentences("".join(sentences), "ja")] == sentences


@given(AWKWARD, st.sampled_from(["en", "ja", "de", "unknown"]))
def test_splitting_loses_nothing_and_invents_nothing(text, language):
    sentences = split_sentences(text, language)
    assert "".join("".join(sentence.text for sentence in sentences).split()) == "".join(text.split())
    for sentence in [*sentences, *body_sentences(text, language)]:
        assert sentence.text == text[sentence.start : sentence.end] != ""


@pytest.mark.parametrize(
    "furniture",
    [
        "By Ada Vance and Imre Halasz",
        "What happens next",
        "PUBLISHED: 09:41 EST, 18 February 2026.",
        "The pier in a storm last winter. (AP Photo/Imre Halasz)",
        "Divers inspect the piles in this sketch. Imre Halasz | Reuters",
        "Ada Vance, left, and the engineer stand on the pier.",
        "Ada Vance speaks at the town hall on March 3, 2026, in Skerry.",
        "Rotten: The pier has stood for ninety years.",
        "MORE: The five oldest piers in the country.",
        "We cover the islands every day. Sign up for our weekly newsletter.",
        "If you buy through these links, we may earn a commission.",
        "Imre Halasz contributed to this report.",
        "The post Pier to go appeared first on Harbour Log.",
        "Imre Halasz is a senior reporter who covers the islands.",
        "Send tips to desk@example.com.",
        "and a line that was broken off another.",
        "The teaser stops in the middle of a...",
        "※応募は一人一回に限ります。",
        "詳しくはこちらをご覧ください。",
        NEWS,
    ],
)
def test_furniture_is_not_prose(furniture):
    text = f"{NEWS}\n" + "\n" * 400 + furniture
    assert [sentence.text for sentence in body_sentences(text)] == [NEWS]


@pytest.mark.parametrize(
    "sentence",
    [
        "Islanders can sign up for the ferry pass until May.",
        "She said: “Subscribe to our newsletter, or click here, is all they ever tell us.”",
        "By Monday the divers had found the rot.",
        "Ada Vance is a professor who studies old timber.",
        "iPhone owners can book the ferry from today.",
        "NASA said — without details — that the launch is off.",
        "山川さんが市長に当選した。",
    ],
)
def test_prose_that_resembles_furniture_is_kept(sentence):
    assert sentence in [found.text for found in body_sentences(f"{sentence}\n{NEWS}")]


@pytest.mark.parametrize(
    "dateline", ["SKERRY, Norway (AP) — ", "(Reuters) - ", "Skerry (CNN)", "SKERRY – ", "【東京】", "• "]
)
def test_a_dateline_is_taken_off(dateline):
    assert [sentence.text for sentence in body_sentences(dateline + NEWS)] == [NEWS]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (NEWS, "en"),
        ("iPhone 15 Pro", "en"),
        ("", "en"),
        ("Der Hafenrat hat am Montag beschlossen, die alte Brücke zu ersetzen.", "de"),
        ("Le conseil du port a décidé lundi de remplacer la vieille jetée.", "fr"),
        ("Совет порта решил заменить старый причал.", "ru"),
        ("新しい灯台が東京湾に完成した", "ja"),
        ("今天港口的渡轮全部停航", "zh"),
        ("항구에서 축제가 열립니다", "ko"),
    ],
)
def test_the_language_is_detected(text, language):
    assert detect_language(text) == language


def test_languages_have_names_for_prompts():
    assert [language_name(tag) for tag in ("ja", "pt-BR", "Elvish")] == ["Japanese", "Portuguese (Brazil)", "Elvish"]
