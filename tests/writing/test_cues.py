import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from catchup.text.escaping import escape_markdown
from catchup.text.outlets import outlet_name
from catchup.writing.blog.clauses import news_in_a_line
from catchup.writing.evidence.cues import dangles, is_furniture
from catchup.writing.evidence.disputes import rival_figures
from catchup.writing.evidence.people import People, with_first_names


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("He denied the charge in court.", True),
        ("However, the tram was approved.", True),
        ("“We will appeal,” she said.", True),
        ("“We will appeal.”", True),
        ("In court on Monday, he denied the charge.", True),
        ("The verdict means that they can claim.", True),
        ("Laid off 25 workers on the north quay.", True),
        ("Announced December 5 that the yard is closing.", True),
        ("Armed police closed the north quay.", False),
        ("しかし灯台は完成した。", True),
        ("Vale said that he would appeal.", False),
        ("“But he lied,” Ana Ruiz said.", False),
        ("Traders said they would lose sales.", False),
    ],
)
def test_a_sentence_that_needs_the_one_before_it_dangles(sentence, expected):
    assert dangles(sentence) is expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("A man watches the old mill, engulfed in flames, in Dunmore on April 15, 2019.", True),
        ("The old mill, built in 1820, burned down on April 15, 2019.", False),
        ("From the first spark to the inquiry, here is a full timeline of the fire.", True),
        ("Crews are at the mill 🔥 pic.twitter.com/x1", True),
    ],
)
def test_captions_signposts_and_embedded_posts_are_no_evidence(sentence, expected):
    assert is_furniture(sentence) is expected


@pytest.mark.parametrize(
    ("sentence", "clause"),
    [
        ("Ana Ruiz, the harbour master, was sacked on Monday after an inquiry.", "Ana Ruiz was sacked"),
        (
            "The row ended today, when Larkhaven council approved the tram, despite protests.",
            "Larkhaven council approved the tram",
        ),
        ("Ana Ruiz was sacked, a source said.", None),
        ("Ana Ruiz was not convicted of fraud.", None),
        ("The tram runs on batteries.", None),
        ("Mayor Ana Ruiz opened the new sea pool on Friday, a year late.", "Mayor Ana Ruiz opened the new sea pool"),
        ("The trial of Dov Perrin, a banker, began Monday to settle his fate.", "The trial of Dov Perrin began"),
        ("Ana Ruiz asked the Harbour Court on Monday to stop the tram.", None),
        ("Ana Ruiz barred Leo Tarr, the pilot, from the north quay.", None),
        ("A firm called Shoal Works, which builds trams, is moving to Larkhaven.", None),
        ("Ana Ruiz asked for the full, uncut tram report.", None),
        ("Ana Ruiz thanked the traders who worked on Good Friday.", "Ana Ruiz thanked the traders"),
        ("The deal struck by Larkhaven council includes nine stops.", None),
        ("Even before Larkhaven council approved the tram, traders marched.", None),
        ("As Larkhaven council approved the tram, traders marched.", None),
    ],
)
def test_a_sentence_makes_a_heading_only_if_nothing_is_lost(sentence, clause):
    assert news_in_a_line(sentence) == clause


@pytest.mark.parametrize(
    ("before", "speaker"),
    [
        ("Harbour master Ana Ruiz spoke first.", "Ana Ruiz"),
        ("Ana Ruiz and her brother Leo Ruiz spoke.", None),
        ("President Ruiz came with Ana Ruiz.", None),
    ],
)
def test_a_speaker_is_named_in_full_only_beyond_doubt(before, speaker):
    sentence = "Ruiz said that the wall held."
    assert People(f"{before} {sentence}").speaker(sentence) == speaker


@pytest.mark.parametrize(
    ("before", "sentence", "shown"),
    [
        ("Treasurer Ana Ruiz said no.", "The council thanked Ruiz.", "The council thanked [Ana] Ruiz."),
        ("Judge Ana Maria Ruiz said no.", "The council thanked Ruiz.", "The council thanked [Ana Maria] Ruiz."),
        ("Head of Finance Ana Ruiz said no.", "The council thanked Ruiz.", "The council thanked [Ana] Ruiz."),
        ("Ana Ruiz said no.", "The council thanked Mayor Ruiz.", "The council thanked Mayor Ruiz."),
        ("Storms hit East Norvale.", "Ferries stopped across Norvale.", "Ferries stopped across Norvale."),
        ("The Harbour Court said no.", "Traders left the Court.", "Traders left the Court."),
    ],
)
def test_only_a_persons_bare_surname_gets_its_first_name(before, sentence, shown):
    names = People(f"{before} {sentence}").by_surname_alone(sentence).values()
    assert with_first_names(sentence, filter(None, names)) == shown


def test_half_of_a_persons_double_surname_confuses():
    sentence = "Marsh paid for the house."
    assert People(f"Ann Holloway-Marsh spoke. Holloway-Marsh said no. {sentence}").confuses(sentence)
    assert not People(f"The Holloway-Marsh road is shut. {sentence}").confuses(sentence)


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("The storm cut power to 5,100 homes, the grid said.", True),
        ("The storm cut power to about 4,000 homes.", False),
        ("The storm cut power to 140,000 homes abroad.", False),
        ("The storm brought down 38 poles.", False),
    ],
)
def test_figures_are_disputed_only_when_they_measure_the_same_thing(other, expected):
    assert any(rival_figures("The storm cut power to 4,200 homes overnight.", other, likeness=0.3)) is expected


@pytest.mark.parametrize(
    ("other", "rivals"),
    [
        ("The death toll from the blast has risen to 14.", [("12", "14")]),
        ("Thirteen people have died at the mill, and 41 were hurt.", [("12", "Thirteen"), ("30", "41")]),
        ("工場の爆発で15人が死亡した。", [("12", "15")]),
        ("Police arrested 14 people at the mill.", []),
        ("Twelve workers died, and about 30 were wounded.", []),
        ("Nine of the dead were visitors.", []),
        ("The mill employs 20 people.", []),
    ],
)
def test_tolls_are_compared_however_they_are_worded(other, rivals):
    ours = "An explosion at the mill killed at least 12 people and injured 30."
    assert [(one.text, two.text) for one, two in rival_figures(ours, other, likeness=0.3)] == rivals
    assert not any(rival_figures(ours, other, likeness=0.1))


@pytest.mark.parametrize("title", ["Harbour Post | Local news", "Business - Harbour Post", "Harbour Post (Online)"])
def test_an_outlet_goes_by_its_name_alone(title):
    assert outlet_name(title) == "Harbour Post"


@given(st.lists(st.sampled_from([*"\\`*_[]()<>{}#+-.!&;|~= \n", "1", "a", "amp", "灯"])).map("".join))
def test_escaped_text_is_shown_as_it_is(text):
    inline = [token for token in MarkdownIt().parse(escape_markdown(text)) if token.type == "inline"]
    parts = [child for token in inline for child in token.children]
    assert {part.type for part in parts} <= {"text"}
    assert "".join(part.content for part in parts) == " ".join(text.split())
