"""The rules that a model's sentence has to keep beyond the fact check."""

from datetime import UTC, datetime
from statistics import mean
from types import SimpleNamespace

import pytest

from catchup.analysis.factcheck import FactChecker
from catchup.models.entailment import Inference
from catchup.store.posts import Reference
from catchup.text.terms import words
from catchup.writing.material import DraftSentence, Passage
from catchup.writing.telling.overreach import copies, drops_a_voice, overreach, splices_a_name, unfounded_clause
from catchup.writing.telling.quoting import Quoter
from catchup.writing.telling.verifying import STITCHED, verify
from catchup.writing.telling.wording import ENGLISH

NOW = datetime(2026, 3, 10, tzinfo=UTC)
BERTH = "The port has denied a request for two navy ships to berth in the coming weeks"
RIGGED = "Ana Ruiz said that the count in the north ward had been rigged by the ferry company."
QUOTED = "“The count in the north ward was rigged,” Leo Tarr, a retired harbour pilot, said in an interview."
SUED = "Shoal Works sued the council over the tram contract on Monday."


def passage(text, article_id=1):
    return Passage(Reference(article_id, "", "", "Courier", NOW), text, 0, "en", None)


@pytest.mark.parametrize(
    ("source", "sentence", "fault"),
    [
        (RIGGED, "The north ward count had been rigged.", "somebody said"),
        (RIGGED.replace("had been", "had not been"), "The north ward count had not been rigged.", "somebody said"),
        ('The count in the north ward was "rigged," police said.', "The north ward count was rigged.", "somebody said"),
        ("“The council calls for a recount,” Ana Ruiz said.", "The council is calling for a recount.", "somebody said"),
        ("Ana Ruiz resigned, and Leo Tarr became mayor.", "After resigning, Leo Tarr became mayor.", "After resigning"),
        ("After resigning, Ana Ruiz left the town for good.", "After resigning, Ana Ruiz left the town.", None),
        ("Traders have largely accepted the tram.", "In July traders accepted the tram.", "largely accepted"),
        ("Traders have largely accepted the tram.", "Traders have mostly accepted the tram.", None),
        (f"{BERTH}, pilots said.", "The port denied two navy ships a berth.", "somebody said"),
        (QUOTED, "The north ward count was rigged.", "somebody said"),
        ("The north ward count was rigged, Ana Ruiz said.", "The count was rigged in the north ward.", "somebody said"),
        (RIGGED, "Ruiz accused the ferry company of rigging the north ward count.", None),
        (QUOTED, "Leo Tarr is a retired harbour pilot.", None),
        (SUED, "Shoal Works, a rail engineering firm, sued the council over the tram contract.", "description"),
        (SUED, "On Monday, the tram contract brought a lawsuit from Shoal Works.", None),
        (SUED, "Its statement says that it “sued the council over the tram contract”.", "as a quotation"),
        (SUED, "Courier wrote that it “sued the council over the tram contract”.", None),
        (SUED, "Shoal Works hopes to win heavy damages and embarrass local leaders.", "strays"),
    ],
)
def test_a_sentence_may_not_say_more_than_its_passage(source, sentence, fault):
    reason = overreach(sentence, [passage(source)])
    assert fault in reason if fault else reason is None


def test_a_name_has_to_stand_whole_in_the_source():
    source = [passage("The Supreme Court threw out a case on the harbour dues in Larkhaven.")]
    assert splices_a_name("The Larkhaven Supreme Court threw out a case.", source)
    assert not splices_a_name("In Larkhaven, a case was thrown out by the Supreme Court.", source)


@pytest.mark.parametrize(
    ("source", "sentence", "expected"),
    [
        ("The council fined a yard that the police say has dumped oil, Ana Ruiz said.", "The yard dumped oil.", True),
        ("Ana Ruiz sacked Leo Tarr, citing his work on the tram.", "Leo Tarr was sacked over the tram.", True),
        (RIGGED, "Ana Ruiz claimed that the count was rigged.", False),
        ("The council fined the yard on Monday.", "The yard was fined.", False),
    ],
)
def test_a_sentence_drops_a_voice_if_only_its_passage_credits_somebody(source, sentence, expected):
    assert drops_a_voice(sentence, [passage(source)]) is expected


def test_changing_the_tense_of_a_sentence_is_copying():
    source = "Dunmore, a partner in the tram since 1997, on Tuesday condemned the delay and urged new talks."
    assert copies("Dunmore, a partner in the tram since 1997, condemns the delay and urges new talks.", source)
    assert not copies("The delay drew a rebuke from Dunmore, which has been a tram partner since 1997.", source)


def test_a_long_name_is_not_copying():
    source = "The Larkhaven Office of the Inspector General for Harbours and Coastal Ferry Routes found 38 faults."
    assert not copies(f"Checks by {source[:83]} turned up 38 faults in all last year.", source)
    assert copies(source.replace("and Coastal", "and the Coastal"), source)


class Credulous:
    """Takes a sentence to follow once its words are there, as the real model often does."""

    def infer(self, pairs):
        shares = [mean(word in words(text) for word in words(claim)) for text, claim in pairs]
        return [Inference(5 if share > 0.8 else -5, -5) for share in shares]


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("Traders marched on the town hall against the tram contract for electric trams.", STITCHED),
        ("Traders marched on the town hall, and the council signed the tram contract for electric trams.", ""),
        ("On Friday, traders marched on the town hall, and the council signed the tram contract.", STITCHED),
    ],
)
def test_two_passages_may_share_a_sentence_only_as_clauses_of_their_own(sentence, reason):
    passages = [
        passage("Hundreds of traders marched on the town hall on Friday against higher rents."),
        passage("The council has signed the tram contract for twelve electric trams.", 2),
    ]
    context = SimpleNamespace(tools=SimpleNamespace(models=SimpleNamespace(entailment=Credulous)))
    context.checker = FactChecker(Credulous, None)
    [finding] = verify(context, [(DraftSentence(sentence), passages)], Quoter(ENGLISH, NOW))
    assert finding.fault == reason


def test_a_clause_with_new_words_has_to_follow_by_itself():
    sentence = "Shoal Works sued the council over the tram contract on Monday, despite broad support."
    assert "“broad support”" in unfounded_clause(sentence, [passage(SUED)], Credulous())
    assert unfounded_clause("On Monday, Shoal Works sued the council.", [passage(SUED)], Credulous()) is None
