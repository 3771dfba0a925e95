from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from catchup.analysis import breadth, search
from catchup.analysis.query import Term, parse_query
from catchup.analysis.snippets import Marker
from catchup.app.subscriptions import sync
from catchup.records import Selection
from catchup.store import index, scope
from tests.understanding.news import CLINIC, LIGHTHOUSE, MATCH, PIER, PIER_AGAIN

SYNTAX = [
    '"',
    "-",
    "*",
    " ",
    ":",
    "(",
    ")",
    "^",
    "NEAR",
    "AND",
    "NOT",
    "title:",
    "\0",
    "'s",
    "。",
    "東",
    "の",
    "pier",
    "pie",
]
FILTERS = [
    "feed:",
    "tag:",
    "folder:",
    "topic:",
    "is:",
    "after:",
    "before:",
    "0000",
    "0001",
    "9999-12-31",
    "999y",
    "today",
]
QUERIES = st.lists(st.sampled_from(SYNTAX + FILTERS) | st.text(st.characters(), max_size=4), max_size=12).map("".join)


@pytest.fixture
def library(stock, item):
    return stock(
        {
            "Harbour Log": [item("Pier to go", PIER), item("Win", MATCH, hours=72), item("灯台", LIGHTHOUSE)],
            "Island Post": [
                item("New pier", PIER_AGAIN, hours=5),
                item("Clinic", CLINIC, hours=24 * 40),
                item("Café", "The café runs its C++ till on GPT-4, and it's open in the US."),
                item("渡轮", "今天港口的渡轮全部停航。항구에서 축제가 열립니다."),
            ],
        }
    )


@pytest.fixture(params=["small", "large", "vast"])
def any_size(request, monkeypatch):
    """Lowers the bounds until a few articles are searched as a larger library would be."""
    if request.param != "small":
        monkeypatch.setattr(search, "FEW_ARTICLES", 1)
    if request.param == "vast":
        for module, bound in ((breadth, "BUDGET"), (breadth, "NEGLIGIBLE"), (scope, "FEW")):
            monkeypatch.setattr(module, bound, 0)


def test_queries(library, titles, any_size):
    expected = {
        "voting": {"Pier to go"},
        '"concrete pier"': {"New pier"},
        "“concrete pier” zeppelin": {"New pier"},
        "pier -shelter": {"New pier"},
        'pier -"mooring fees"': {"New pier"},
        "diabet*": {"Clinic"},
        "CAFE": {"Café"},
        "c++ gpt-4 it's": {"Café"},
        "Halasz's": {"Win"},
        "who scored in the match at Northfield?": {"Win"},
        "東京": {"灯台"},
        "東京湾の灯台について": {"灯台"},
        "京都": set(),
        "港": {"渡轮"},
        "축제": {"渡轮"},
        "pier feed:island": {"New pier"},
        'feed:"Harbour Log" -pier': {"Win", "灯台"},
        'tag:"ada vance" shelter': {"Pier to go"},
        "topic:Sport": {"Win"},
        "before:2026-03": {"Clinic"},
        "after:2026-03-01 before:2d": {"Win"},
        "diabet* before:2026-03": {"Clinic"},
        "diabet* after:2026-03-01": set(),
        '"the fish quay" -shelter after:2d': {"New pier"},
        "pier feed:nowhere": set(),
        "zeppelin xylophone pier": set(),
        "": set(),
    }
    assert {query: set(titles(query)) for query in expected} == expected
    assert titles("timber pier shelter", exact=True) == ["Pier to go"]


def test_state_and_folder_filters(app, library, titles, configure, any_size):
    app.store.marks.set([library["New pier"].id], read=True, starred=True)
    assert titles("pier is:unread") == ["Pier to go"]
    assert titles("is:starred") == titles("pier", selection=Selection(state="read")) == ["New pier"]
    addresses = [feed.url for feed in app.settings.feeds]
    configure(feeds=[addresses[0], {"url": addresses[1], "folder": "Local News"}])
    sync(app)
    assert titles('pier folder:"local news"') == ["New pier"]


def test_exact_needs_every_word(library, titles):
    assert set(titles("timber pier shelter")) == {"Pier to go", "New pier"}
    assert titles("timber pier shelter", exact=True) == ["Pier to go"]


def test_the_matching_passage_is_marked(app, library):
    def marked(query):
        return "".join(f"[{text}]" if mark else text for text, mark in app.search.find(query)[0].passage)

    assert marked("guiding visitor").startswith("Vance promised signs to [guide] [visitors] along")
    assert marked("cafe").startswith("The [café] runs")
    assert "[fish quay]" in marked('"fish quay"')
    assert marked("東京").startswith("[東京]湾に")


def test_an_old_rare_word_is_found_past_the_bound_on_a_common_one(stock, item, titles, monkeypatch):
    for bound in ("LATEST", "LATEST_OF_EACH", "SHORTLIST"):
        monkeypatch.setattr(search, bound, 3)
    stock({"Old": [item("Rare", "A zeppelin passed over.")]})
    stock({"New": [item(f"Day {n}", f"The ferry sailed {n} times.") for n in range(12)]})
    assert titles("ferry zeppelin")[0] == "Rare"
    assert len(titles("ferry", limit=5, offset=5)) == 5


def test_a_title_counts_even_for_a_phrase_too_common_to_score(stock, item, titles, any_size):
    stock({"Old": [item("End of the line", "It is the end of the line.", hours=9)]})
    stock({"New": [item(f"Day {n}", f"Sailing {n} of the ferry left on time.") for n in range(5)]})
    found = titles('"of the"')
    assert (found[0], len(found)) == ("End of the line", 6)


def test_the_commonest_words_are_the_ones_left_unscored(app, library, monkeypatch):
    monkeypatch.setattr(breadth, "NEGLIGIBLE", 0)
    monkeypatch.setattr(breadth, "BUDGET", 3)
    query = parse_query('ferry shelter -clinic "of the"', app.clock())
    assert breadth.broad_terms(query, app.store) == {Term("of the")}
    monkeypatch.setattr(breadth, "BUDGET", 2)
    assert breadth.broad_terms(query, app.store) == {Term("of the"), Term("ferry")}


def test_the_frequency_of_a_common_word_is_estimated(app, stock, item, monkeypatch):
    stock({"Log": [item(f"Day {n}", "A ferry sailed." if n % 2 else "A boat sank.", hours=n) for n in range(40)]})
    monkeypatch.setattr(index, "COUNTED", 10)
    frequency = app.store.index.frequency
    assert (frequency("zeppelin"), frequency("day 7"), frequency("day")) == (0, 1, 40)
    assert frequency("ferry") == pytest.approx(20, abs=1)


def test_pages_neither_overlap_nor_skip(stock, item, titles):
    stock({"Log": [item(f"Day {n}", "The ferry sailed. " * (n % 4 + 1)) for n in range(25)]})
    assert [title for offset in (0, 10, 20) for title in titles("ferry", limit=10, offset=offset)] == titles(
        "ferry", limit=25
    )


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(query=QUERIES, exact=st.booleans())
@example(query="pier " * 5000, exact=True)
@example(query=" ".join(f'"a{n}" -b{n}' for n in range(200)), exact=False)
@example(query="\ud800 before:0001", exact=False)
def test_no_query_is_an_error(app, library, any_size, query, exact):
    for hit in app.search.find(query, exact=exact):
        shown = "".join(text for text, _ in hit.passage).strip("…")
        text = app.store.articles.body(hit.article.id).text.replace("\n", " ")
        assert shown in text or shown in hit.article.summary


def test_a_passage_is_found_after_one_endless_word():
    passage = Marker([Term("aa of"), Term("pier")]).snippet("a" * 200_000 + " pier")
    assert passage[-1] == ("pier", True)


def test_a_filter_that_is_not_understood_is_searched_for():
    query = parse_query("after:lunch is:open", datetime(2026, 3, 10, tzinfo=UTC))
    assert (query.text, query.since, query.state) == ("after lunch is open", None, None)


def test_the_commands(catchup, library):
    pier = library["Pier to go"].id
    assert catchup("mark", "read", pier).exit_code == 0
    assert {row["read"] for row in catchup("articles", "--json").rows} == {False}
    assert len(catchup("articles", "--all", "--json").rows) == 7
    [found] = catchup("search", "pier", "-rebuilt", "--json").rows
    assert (found["id"], found["read"], found["text"]) == (pier, True, PIER)
    assert "Clinic" in catchup("search", "diabetes").stdout
    refused = catchup("mark", "starred", pier, 999)
    assert (refused.exit_code, "999" in refused.stderr, catchup("search", "is:starred").stdout) == (2, True, "")
    catchup("mark", "read", "--all")
    assert catchup("articles", "--json").rows == []
