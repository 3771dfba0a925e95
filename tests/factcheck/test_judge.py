import pytest

from catchup.analysis.factcheck import Claim, FactChecker, Source
from catchup.models.entailment import Inference
from catchup.models.errors import ModelUnavailable
from catchup.models.tokens import estimate_tokens
from tests.support.judge import approve
from tests.support.site import Reply

ENGLISH = Source("The winter was mild.\nNorvale will spend $8 billion on new ferries in October.")
JAPANESE = Source("ノルベール社は10月、新型フェリーに80億ドルを投じると発表した。")
TRANSLATED = "ノルベールは10月に新しいフェリーへ80億ドルを投じる。"
CONTROLS = "2: yes\n3: no\n4: No, it only may close.\n5: yes"
DOUBTFUL = "Norvale will invest $8 billion in modern ferries."


@pytest.fixture
def check(app, configure, model):
    configure(llm=model.settings)
    model.answer = approve
    return lambda *pairs: app.checker(app.models.chat()).check([Claim(text, tuple(rest)) for text, *rest in pairs])


def test_only_a_doubtful_sentence_is_put_to_the_judge(check, model):
    plain, wrong_number, wrong_name = (
        "The winter was mild.",
        DOUBTFUL.replace("8", "9"),
        "Zentrix will spend $8 billion.",
    )
    verdicts = check(*((text, ENGLISH) for text in (plain, wrong_number, DOUBTFUL, wrong_name)))
    assert [verdict.supported for verdict in verdicts] == [True, False, True, False]
    [prompt] = model.prompts
    assert DOUBTFUL in prompt
    assert "$9" not in prompt
    assert "Zentrix" not in prompt


@pytest.mark.parametrize(
    "answer",
    [
        "",
        "Yes",
        "1: yes",
        "1: yes\n2: yes\n3: yes\n4: yes\n5: yes",
        "1: yes\n2: no\n3: no\n4: no\n5: no",
        "1: yes\n2: yes\n3: no\n4: no",
        f"1: yes, but only partly\n{CONTROLS}",
        f"1: yes\n1: no\n{CONTROLS}",
        f"1: no\n{CONTROLS}",
        Reply("", 401),
    ],
)
def test_anything_but_a_plain_yes_from_a_discerning_judge_is_no(check, model, answer):
    model.answer = answer
    assert [verdict.supported for verdict in check((TRANSLATED, ENGLISH))] == [False]


@pytest.mark.parametrize("answer", [f"1: yes 2\n{CONTROLS}", f"Sure.\n**1.** Yes (passage 2)\n{CONTROLS}"])
def test_a_translation_cites_the_passage_that_the_judge_points_to(check, model, answer):
    model.answer = answer
    [verdict] = check((TRANSLATED, ENGLISH))
    assert (verdict.supported, verdict.across_languages) == (True, True)
    assert [found.quote for found in verdict.evidence] == [ENGLISH.text.split("\n")[1]]


@pytest.mark.parametrize(
    ("claim", "source", "supported"),
    [
        ("Norvale announced in October that it will spend $8bn on new ferries.", JAPANESE, True),
        ("Norvale announced in October that it will spend $80bn on new ferries.", JAPANESE, False),
        ("ノルベールは11月に新しいフェリーへ80億ドルを投じる。", ENGLISH, False),
        ("Zentrixは10月に新しいフェリーへ80億ドルを投じる。", ENGLISH, False),
        (
            "Norvale will buy three ferries on 3 October.",
            Source("Norvale achètera trois nouveaux ferries le 3 octobre."),
            True,
        ),
        (
            "Norvale will buy 14 ships on 3 October.",
            Source("Norvale achètera 12 nouveaux navires le 3 octobre."),
            False,
        ),
    ],
)
def test_across_languages_the_judge_cannot_overrule_a_detail(check, claim, source, supported):
    assert check((claim, source))[0].supported is supported


def test_a_foreign_source_is_tried_when_the_native_ones_fail(check):
    [verdict] = check(
        ("Norvale will spend $8bn on new ferries.", Source("The winter was mild in the north."), JAPANESE)
    )
    assert (verdict.supported, verdict.across_languages, verdict.evidence[0].source) == (True, True, 1)


def test_no_judge_overrules_the_entailment_model(app, check, model):
    class Unconvinced:
        def infer(self, pairs):
            return [Inference(follows=0, contradicts=0) for _ in pairs]

    [verdict] = FactChecker(Unconvinced, app.models.chat()).check([Claim(DOUBTFUL, (ENGLISH,))])
    assert (verdict.supported, model.prompts) == (False, [])


def test_nothing_passes_across_languages_without_a_judge(app):
    claims = [Claim(TRANSLATED, (ENGLISH,)), Claim("The minister resigned.", (JAPANESE,))]
    assert [(v.supported, v.across_languages) for v in app.checker().check(claims)] == [(False, True)] * 2


def test_background_work_waits_for_a_judge_that_is_away(app, check, model):
    model.answer = Reply("", 401)
    with pytest.raises(ModelUnavailable):
        app.checker(app.models.chat().background()).check([Claim(TRANSLATED, (ENGLISH,))])


def test_batches_fit_a_small_context(check, model):
    sources = [Source("".join(f"港湾局は第{n}航路の{k}便を再開すると発表した。" for k in range(300))) for n in range(2)]
    verdicts = check(
        *((f"The harbour office reopened route {n % 2}, sailing {n}.", sources[n // 12]) for n in range(24))
    )
    assert all(verdict.supported for verdict in verdicts)
    assert 1 < len(model.prompts) < 24
    assert max(map(estimate_tokens, model.prompts)) < 4096 - 300
