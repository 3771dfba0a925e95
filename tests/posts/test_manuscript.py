from itertools import pairwise

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from catchup.store.posts import Citation, Reference, Statement
from catchup.text.escaping import escape_markdown
from catchup.text.manuscript import identity, sentences_of
from catchup.writing.citing import CheckedText, cited_html, cited_markdown

SOURCE = Reference(7, "https://log.example/ferries", "Ferries", "Harbour Log", None)
PIECES = [
    *"*_`\\[]()<>#|&!-\t",
    "\n",
    "\n\n",
    "> ",
    "1. ",
    "[^1]",
    "[^#0]",
    ". ",
    "。",
    "Boats sail",
    "<b>",
    "---",
    " ",
]
markdown = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


def checked(body, *sentences):
    return CheckedText(body, [SOURCE], [Statement(text, (Citation(7, "a quote"),)) for text in sentences], "en")


def number(cite):
    return f"[^{cite.number}]"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Boats sail.[^1][^2] Fares rise.[^1]", ["Boats sail.", "Fares rise."]),
        ("**Boats sail.** Fares *do* rise[^1].", ["Boats sail.", "Fares do rise."]),
        ("> Boats\n> sail. Fares\n> rise.", ["Boats sail.", "Fares rise."]),
        ("- Boats sail\n- Fares rise", ["Boats sail", "Fares rise"]),
        ("See [the plan. All of it](https://a.example/x.y) now. Go.", ["See the plan. All of it now.", "Go."]),
        ("Boats sail.\n\n```\nCode runs.\n```\n\n![A ferry](f.png)", ["Boats sail."]),
        ("| Boat | Fare |\n|---|---|\n| Ada | 4 \\| 5 |", ["Boat", "Fare", "Ada", "4 | 5"]),
    ],
)
def test_sentences_are_found_through_the_markup(body, expected):
    assert [span.text for span in sentences_of(body, "en")] == expected


def test_japanese_sentences_end_at_their_citations():
    spans = sentences_of("船が出た。[^1]運賃は上がる。[^2]", "ja")
    assert [(span.text, span.end) for span in spans] == [("船が出た。", 9), ("運賃は上がる。", 20)]


def test_a_known_statement_stays_whole_but_lends_nothing_to_a_longer_sentence():
    known = {identity("Boats sail. Fares rise."), identity("fares fall.")}
    spans = sentences_of("Boats sail. Fares rise.[^1] Nobody says that fares fall.[^1]", "en", known)
    assert [span.text for span in spans] == ["Boats sail. Fares rise.", "Nobody says that fares fall."]


@given(markdown)
def test_spans_are_in_order_and_inside_the_text(body):
    places = [place for span in sentences_of(body, "en") for place in (span.start, span.end)]
    assert all(left <= right for left, right in pairwise([0, *places, len(body)]))


@given(markdown)
def test_nothing_in_a_body_becomes_html(body):
    assert "<b>" not in cited_html(checked(body), lambda cite: "<sup></sup>")


@given(st.lists(st.sampled_from([piece for piece in PIECES if piece not in (". ", "。")]), max_size=12).map("".join))
def test_a_composed_sentence_shows_as_it_was_written_and_keeps_its_citation(middle):
    sentence = " ".join(f"Boats {middle} sail.".split())
    html = cited_html(
        checked(escape_markdown(sentence) + "[^1]", sentence), lambda cite: f"<sup>{cite.quotes[0]}</sup>"
    )
    paragraph = lxml.html.fromstring(html)
    assert (paragraph.text, paragraph.findtext("sup")) == (sentence, "a quote")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Boats sail. Mine.", "Boats sail.[^1] Mine."),
        ("Boats sail [^9].", "Boats sail.[^1]"),
        ("Mine.[^1][^9]", "Mine.[^1]"),
        ("Type `[^9]` or \\[^9].", "Type `[^9]` or \\[^9]."),
        ("[^1]: my own note", "\\[^1]: my own note"),
        ("<!-- commentary --> Boats sail.", "Boats sail."),
    ],
)
def test_the_check_decides_the_citations(body, expected):
    assert cited_markdown(checked(body, "Boats sail."), number) == expected
