from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catchup.analysis.factcheck import Claim, FactChecker, Source, states_no_fact
from catchup.models import entailment
from catchup.models.hub import LocalModel
from catchup.settings.schema import Settings

ARTICLE = """Norvale Ferries sued Brackwater Marine on Tuesday over the sinking of a cargo ferry.
Norvale Ferries lost $8 billion last year, and its passenger numbers fell sharply during the winter.
Ida Kestrel paid a fine of $40,000 for the safety failures. Tomas Oakhurst paid a fine of $15,000 for late reports.
“The hull was never inspected before the voyage,” Kestrel said. Oakhurst said that the crew had trained for months.
The harbour authority will not renew the ferry licence this spring.
Prosecutors allege that Oakhurst forged the inspection records.
The company closed its northern route in October. The French regulator has hired 26 inspectors."""
JAPANESE = """ノルベール社は10月、新型フェリーの建造に80億ドルを投じると発表した。
田中社長は「安全を最優先にする」と述べた。港湾局は北航路の再開を認めなかった。
昨年の乗客は三万五千人で、売上は大きく減少した。"""
SOURCE = Source.of(ARTICLE, "Harbour Log", "Kestrel fined as ferry case opens", date(2026, 3, 3))


@pytest.fixture(scope="module")
def real_model(needs, tmp_path_factory):
    folder = LocalModel(Settings().entailment, [entailment.FILES], tmp_path_factory.mktemp("home")).folder()
    needs(folder, "the entailment model")
    return entailment.Entailment(folder)


@pytest.fixture(params=["words", "entailment"])
def check(request):
    model = request.getfixturevalue("real_model") if request.param == "entailment" else None
    return lambda text, *rest, source=SOURCE: FactChecker(lambda: model, None).check([Claim(text, (source,), *rest)])[0]


@pytest.mark.parametrize(
    ("claim", "evidence"),
    [
        ("Last year Norvale Ferries lost $8bn [2].", "lost $8 billion"),
        ("Brackwater Marine was sued by Norvale Ferries over a cargo ferry's sinking.", "sued Brackwater"),
        ("Kestrel paid a $40,000 fine for safety failures, Harbour Log reported on 3 March.", "$40,000"),
        ("According to Harbour Log, the company closed the northern route in October.", "northern route"),
        ("The ferry licence won't be renewed by the harbour authority this spring.", "will not renew"),
        ("Oakhurst allegedly forged inspection records, prosecutors say.", "Prosecutors allege"),
        ("France's regulator hired twenty-six inspectors.", "26 inspectors"),
        ("Kestrel said that the hull was “never inspected” before the voyage.", "The hull"),
    ],
)
def test_a_faithful_sentence_is_accepted_with_its_passage(check, claim, evidence):
    verdict = check(claim)
    assert verdict.supported, verdict.reason
    assert evidence in verdict.evidence[0].quote


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("Norvale Ferries lost $8 million last year.", "does not give “$8 million”"),
        ("The company closed its northern route in November.", "does not give “November”"),
        ("The company closed 26 routes.", "“26” only for something else"),
        ("Marta Quill paid a fine of $40,000 for the safety failures.", "does not name “Marta Quill”"),
        ("Zentrix closed its northern route in October.", "does not name “Zentrix”"),
        ("Tomas Kestrel paid a fine for the safety failures.", "does not name “Tomas Kestrel”"),
        ("“The hull was rotten before the voyage,” Kestrel said.", "does not have the quotation"),
        ("“The hull was never inspected before the voyage,” Oakhurst said.", "“Kestrel”"),
        ("Oakhurst warned that the hull was never inspected before the voyage.", "“Kestrel”"),
        ("Tomas Oakhurst paid a fine of $40,000 for the safety failures.", "“Ida Kestrel”"),
        ("A fine of $15,000 for the safety failures was paid.", "“$40,000”"),
        ("Brackwater Marine sued Norvale Ferries over the sinking.", "the other way round"),
        ("The harbour authority will renew the ferry licence this spring.", "denies this"),
        ("“Renew the ferry licence this spring,” Harbour Log reported.", "denies this"),
        ("The company has not closed its northern route.", "does not deny this"),
        ("Its passenger numbers rose sharply during the winter.", "“fell” where this has “rose”"),
        ("Oakhurst forged the inspection records.", "does not state this as fact"),
        ("The company closed its northern route in October because of rising fuel prices.", "this cause or effect"),
        ("The company closed its northern route because the regulator hired inspectors.", "does not connect"),
        ("The crew has hired 26 inspectors.", "The source"),
        ("Bakers are divided over sourdough.", "Nothing in the source"),
    ],
)
def test_a_fault_is_refused_and_named(check, claim, reason):
    verdict = check(claim)
    assert not verdict.supported
    assert reason in verdict.reason


@pytest.mark.parametrize(
    ("heading", "supported"),
    [
        ("Norvale Ferries Sues Brackwater Marine Over Sinking", True),
        ("The Northern Route", True),
        ("Background: The Inspection Records", True),
        ("What Happens Next", True),
        ("Brackwater Marine Sues Norvale Ferries", False),
        ("Zentrix Closes Northern Route", False),
        ("Norvale Ferries Goes Bankrupt", False),
        ("Norvale Ferries Lost $9 Billion", False),
        ("Oakhurst Forged Inspection Records", False),
    ],
)
def test_headings(check, heading, supported):
    assert check(heading, "heading").supported is supported


@pytest.mark.parametrize(
    ("claim", "supported"),
    [
        ("ノルベール社は新型フェリーの建造に八十億ドルを投じる。", True),
        ("昨年の乗客は3万5000人だった。", True),
        ("田中社長は「安全を最優先にする」と語った。", True),
        ("北航路の再開を港湾局は認めていない。", True),
        ("ノルベール社は新型フェリーの建造に8億ドルを投じる。", False),
        ("ブラックウォーターは10月、新型フェリーの建造に80億ドルを投じると発表した。", False),
        ("佐藤社長は「安全を最優先にする」と述べた。", False),
        ("田中社長は「利益を最優先にする」と述べた。", False),
        ("港湾局は北航路の再開を認めた。", False),
        ("昨年の乗客は三万五千人で、売上は大きく増加した。", False),
        ("港湾局は燃料価格の高騰を理由に北航路の再開を認めなかった。", False),
    ],
)
def test_japanese(check, claim, supported):
    assert check(claim, source=Source(JAPANESE)).supported is supported


@pytest.mark.parametrize(
    ("claim", "supported"), [("港务局没有批准北部航线。", True), ("港务局批准了北部航线。", False)]
)
def test_chinese_negation(check, claim, supported):
    source = Source("该公司去年亏损八十亿美元。港务局昨天没有批准北部航线的申请。")
    assert check(claim, source=source).supported is supported


@pytest.mark.parametrize(
    "claim",
    [
        "The harbour authority will not renew the ferry licence this spring.",
        "“The company closed its northern route in October,” Harbour Log reported on 3 March.",
        "Harbour Log wrote: “‘The hull was never inspected before the voyage,’ Kestrel said.”",
        "“Norvale Ferries lost $8 billion last year”, according to Harbour Log.",
        "Harbour Logは3月3日、「The French regulator has hired 26 inspectors.」と報じた。",
    ],
)
def test_the_sources_own_words_need_no_model(claim):
    [verdict] = FactChecker(lambda: pytest.fail("loaded the model"), None).check([Claim(claim, (SOURCE,))])
    assert verdict.supported


@pytest.mark.parametrize("credit", ["Daily Tide reported", "Harbour Log reported on 9 March", "Kestrel said"])
def test_a_quotation_with_the_wrong_credit_is_refused(check, credit):
    assert not check(f"“Tomas Oakhurst paid a fine of $15,000 for late reports,” {credit}.").supported


@pytest.mark.parametrize("kind", ["sentence", "heading"])
@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("convicted", "acquitted"),
        ("hired", "fired"),
        ("approved", "rejected"),
        ("praised", "mocked"),
        ("met", "bribed"),
    ],
)
def test_a_swapped_verb_is_refused(check, true, false, kind):
    source = Source(f"The board {true} Orrin Vale on Monday after a long hearing in Saltmere.")
    verdicts = [
        check(f"The board {verb} Orrin Vale after a long hearing", kind, source=source) for verb in (true, false)
    ]
    assert [verdict.supported for verdict in verdicts] == [True, False]


ESTATE = """Marsh and Holloway shared a villa, according to an expert called by the prosecution; in a lawsuit filed \
by the estate, Holloway and Marsh are alleged to have been given $3 million of customer funds."""
MATCH = """Saltmere beat Norvale on Sunday. Rain held up the second half.
Corin Ashby scored twice on his return from injury. Norvale had few other chances.
The ground was full. The captain, Piet Lund, missed a penalty."""


@pytest.mark.parametrize(
    ("text", "true", "false", "reason"),
    [
        (
            ESTATE,
            "Marsh and Holloway were allegedly given $3 million of customer funds.",
            "Holloway-Marsh was allegedly given $3 million of customer funds.",
            "where this has “Holloway-Marsh”",
        ),
        (
            ESTATE,
            "A lawsuit alleged that Marsh and Holloway were given $3 million of customer funds.",
            "The prosecution alleged that Marsh and Holloway were given $3 million of customer funds.",
            "not have this from “The prosecution”",
        ),
        (
            MATCH,
            "Piet Lund, the captain, missed a penalty.",
            "Corin Ashby, the captain, scored twice on his return from injury.",
            "does not connect “Corin Ashby” with “captain”",
        ),
        (
            MATCH,
            "On his return from injury, Corin Ashby scored twice.",
            "Saltmere's Corin Ashby scored twice on his return from injury.",
            "does not connect “Corin Ashby” with “Saltmere”",
        ),
        (
            "At its launch, Tidewatch had around 900 testers in a closed trial.",
            "Tidewatch had around 900 testers at its launch.",
            "Tidewatch now has around 900 testers in a closed trial.",
            "of the past",
        ),
        (
            "Parents criticised the toy for its sharp edges. The museum hosted a party on Monday.",
            "Parents criticised the toy's sharp edges.",
            "Parents criticised the toy for its sharp edges, leading to the museum hosting a party.",
            "does not connect these facts",
        ),
    ],
)
def test_true_parts_wrongly_joined_are_refused(check, text, true, false, reason):
    source = Source(text, "Harbour Log\nEdda Holloway-Marsh goes on trial")
    accepted, refused = check(true, source=source), check(false, source=source)
    assert (accepted.supported, refused.supported) == (True, False)
    assert reason in refused.reason


def test_a_surname_may_be_given_in_full_from_the_headline(check):
    text = "According to a deleted profile, Norvale was founded because of {}'s anger at other ferry lines."
    source = Source(text.format("Holloway-Marsh"), "Harbour Log\nEdda Holloway-Marsh goes on trial")
    assert check(text.format("Edda Holloway-Marsh"), source=source).supported


def test_a_hyphen_between_two_places_makes_no_surname(check):
    source = Source("The ferry route between Saltmere and Norvale closed in October.")
    assert check("The Saltmere-Norvale ferry route closed in October.", source=source).supported


def test_a_question_does_not_support_its_answer(check):
    assert not check("The captain was drunk.", source=Source("The captain was drunk? Nobody knows.")).supported


def test_a_paraphrase_in_new_words_needs_the_entailment_model(real_model):
    claims = [Claim("Norvale Ferries took Brackwater Marine to court after a freight ship went down.", (SOURCE,))]
    assert [FactChecker(lambda m=m: m, None).check(claims)[0].supported for m in (None, real_model)] == [False, True]


def test_the_converted_model_tells_who_did_what(real_model):
    same, swapped = real_model.infer(
        [("A dog chased a cat.", "A cat was chased."), ("Ann is asleep.", "Ann is running.")]
    )
    assert same.follows > 2 > same.contradicts
    assert swapped.contradicts > 2 > swapped.follows


PIECES = st.sampled_from([*ARTICLE.split(), *JAPANESE, "\n", "“", "”", '"', "not", "(", "ない", "?"])
TEXTS = st.lists(PIECES, max_size=25).map(" ".join) | st.text(max_size=40)


@given(TEXTS, st.lists(TEXTS, max_size=3), st.sampled_from(["sentence", "heading"]))
def test_evidence_is_always_an_exact_part_of_its_source(claim, texts, kind):
    [verdict] = FactChecker(lambda: None, None).check([Claim(claim, tuple(map(Source, texts)), kind)])
    assert all(found.quote and found.quote in texts[found.source] for found in verdict.evidence)
    assert verdict.evidence or not verdict.supported or kind == "heading"


@pytest.mark.parametrize(
    "text", ["Here is what happened next.", "Why it matters", "Let's take a closer look.", "まとめ"]
)
def test_a_linking_sentence_states_no_fact(text):
    assert states_no_fact(text)


@pytest.mark.parametrize(
    "text",
    [
        "He knew.",
        "It never happened.",
        "It did not matter.",
        "The US went first.",
        "Sales fell.",
        "They came second.",
        "It was a lie.",
    ],
)
def test_anything_about_the_world_is_a_fact(text):
    assert not states_no_fact(text)
