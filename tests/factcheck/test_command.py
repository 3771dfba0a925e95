import json

import pytest

from tests.support.site import Item

TEXT = "Norvale Ferries lost $8 billion last year. The company closed its northern route in October."


@pytest.fixture
def file(tmp_path):
    def file(content):
        path = tmp_path / "input"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return file


@pytest.fixture
def article(stock):
    items = [Item("Ferry losses", TEXT), Item("Bread", "Bakers prefer a wet starter.")]
    return stock({"Harbour Log": items})["Ferry losses"]


def test_a_draft_is_checked_against_the_stored_articles(catchup, article, file):
    draft = "# Background\n\nNorvale lost $8bn last year.\n\nNorvale closed its northern route in July.\n\nZebras hum."
    result = catchup("check", file(draft), "--json")
    assert result.exit_code == 1
    assert [(row["line"], row["supported"]) for row in result.rows] == [(1, True), (3, True), (5, False), (7, False)]
    quote = "Norvale Ferries lost $8 billion last year."
    assert result.rows[1]["evidence"] == [{"quote": quote, "article_id": article.id, "url": article.url}]
    assert "“July”" in result.rows[2]["reason"]


def test_a_sound_draft_exits_with_zero_and_shows_its_sources(catchup, article, file):
    result = catchup("check", file("Last year Norvale Ferries lost $8bn, Harbour Log reported."))
    assert result.exit_code == 0, result.stdout
    assert article.url in result.stdout
    assert "1 of 1 supported." in result.stdout


def test_pairs_are_answered_in_order(catchup, file):
    lines = [json.dumps({"source": TEXT, "claim": claim}) for claim in ("Norvale lost $9bn.", "Norvale lost $8bn.", "")]
    result = catchup("check", "--pairs", file("\ufeff" + "\r\n\r\n".join(lines)), "--json")
    assert [row["supported"] for row in result.rows] == [False, True, False]


@pytest.mark.parametrize(
    ("option", "content", "message"),
    [
        (["--pairs"], '{"source": "a", "claim": "b"}\n{"source": ', "line 2 is not JSON"),
        (["--pairs"], '{"source": "a", "claim": 3}', "line 1 must be an object"),
        (["--pairs"], "\n", "no pairs"),
        ([], "Café".encode("cp1252"), "not UTF-8"),
        ([], "A ferry sank.".encode("utf-16-le"), "not UTF-8"),
        ([], "```\ncode\n```", "no sentences"),
        ([], "A ferry sank.", "no stored articles"),
        pytest.param([], "word " * 50_000, "longer than 200,000", id="long"),
    ],
)
def test_bad_input_is_named(catchup, file, option, content, message):
    result = catchup("check", *option, file(content))
    assert result.exit_code == 2
    assert message in result.stderr


def test_one_kind_of_input_is_needed(catchup, file):
    assert catchup("check").exit_code == catchup("check", file("a"), "--pairs", file("a")).exit_code == 2
