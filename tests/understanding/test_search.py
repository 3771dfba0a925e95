from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from catchup.analysis import search
from catchup.analysis.query import Term, parse_query
from catchup.analysis.snippets import Marker
from catchup.app.subscriptions import sync
from catchup.records import Selection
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


def test_queries(library, titles):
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
        "pier feed:nowhere": set(),
        "zeppelin xylophone pier": set(),
        "": set(),
    }
    assert {query: set(titles(query)) for query in expected} == expected


def test_state_and_folder_filters(app, library, titles, configure):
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
def test_no_query_is_an_error(app, library, query, exact):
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
