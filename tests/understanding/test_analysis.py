import pytest
from hypothesis import given
from hypothesis import strategies as st

from catchup.analysis.document import Rarity, read_document
from catchup.analysis.summaries import summarise
from catchup.analysis.tags import choose_tags
from catchup.analysis.topics import Topics
from catchup.app.understanding import analyse_pending
from catchup.app.work import refresh
from catchup.records import BUILT_IN, Selection
from tests.understanding.news import CLINIC, LIGHTHOUSE, MATCH, PIER


def tags_of(title, text, outlet="Harbour Log"):
    return choose_tags(read_document(title, text), Rarity({}, 1000), outlet)


def test_every_article_gets_its_analysis(app, stock, item):
    articles = stock(
        {"Harbour Log": [item("Pier to go", f"By Imre Halasz\nSKERRY (AP) — {PIER}"), item("灯台", LIGHTHOUSE)]}
    )
    pier = articles["Pier to go"]
    assert pier.summary.startswith("The Skerry Harbour Board voted on Monday")
    assert (pier.summary_by, pier.language, pier.minutes, pier.story) == (BUILT_IN, "en", 1, pier.id)
    assert articles["灯台"].summary.startswith("東京湾に新しい灯台が完成し")
    assert app.store.articles.newest(Selection(tag="ada vance")) == [pier]
    assert sorted(app.store.analyses.languages()) == ["en", "ja"]
    assert app.store.analyses.pending() == analyse_pending(app) == 0


def test_a_stray_article_adds_no_language_to_the_library(app):
    app.store.analyses.count({"ja": 20, "en": 100, "es": 1}, {})
    assert app.store.analyses.languages() == ["en", "ja"]


def test_an_article_with_no_text_is_analysed_too(app, stock, item):
    articles = stock({"Photos": [item("?", ""), item("!", "")]})
    assert [(article.summary, article.story) for article in articles.values()] == [("", 2), ("", 1)]


@given(
    st.text(max_size=40),
    st.lists(st.sampled_from([PIER, LIGHTHOUSE, "word " * 200, "字" * 500, "A" * 900]) | st.text(), max_size=4),
)
def test_any_text_gets_a_short_summary_and_few_tags(title, paragraphs):
    text = "\n".join(paragraphs)
    summary = summarise(read_document(title, text))
    assert len(summary.split()) <= 90
    assert len(summary) <= (720 if " " in summary else 240)
    assert len(tags_of(title, text)) <= 6


def test_a_summary_passes_over_an_anecdote_and_a_repeated_headline():
    title = "Harbour board votes to replace timber pier"
    summary = summarise(read_document(title, f"{title}.\nDo you remember your first time at sea?\n{PIER}"))
    assert summary.startswith("The Skerry Harbour Board voted")
    assert summarise(read_document(title, f"{title} {PIER}")).startswith("The Skerry Harbour Board voted")


def test_a_blurb_that_opens_many_articles_is_left_out(stock, item):
    blurb = "The Harbour Log has brought the islands their news since the days of sail and steam."
    articles = stock({"Log": [item(str(n), f"{blurb}\n{text}") for n, text in enumerate([PIER, MATCH, CLINIC])]})
    assert [blurb in article.summary for article in articles.values()] == [False] * 3


def test_tags_are_whole_names_without_titles_or_dates():
    assert tags_of("Pier to go", PIER) == ["Skerry Harbour Board", "Ada Vance"]
    assert set(tags_of("Diabetes clinic opens", CLINIC)) == {"diabetes"}
    assert "E." not in tags_of("E. coli found", "Divers found E. coli in the bay. The E. coli came from a drain.")


def test_a_job_is_no_part_of_a_name_but_a_storm_is():
    text = "Prosecutor Dara Fennick of Skerry spoke on Fridays. Storm Ilka hit the court in a storm surge."
    assert sorted(tags_of("Court shut", text)) == ["Dara Fennick", "Storm Ilka"]


def test_spellings_are_merged_and_the_outlet_is_no_tag():
    text = """Officials in the U.S. told Harbour Log that the Federal Ferry Commission (FFC) is to close.
        Norwegian shipowners told Harbour Log that the FFC had served the United States well.
        However, few in America will miss the FFC, Harbour Log has learned."""
    assert sorted(tags_of("A regulator closes", text)) == ["FFC", "US"]


def test_spellings_are_merged_across_articles(app, stock, item):
    text = "Crowds came to hear {0} sing on the quay. The mayor thanked {0} warmly."
    spellings = ["Zoë Marsh", "Zoe Marsh", "Ms Marsh"]
    stock({"Log": [item(f"Concert {n}", text.format(name), hours=n + 1) for n, name in enumerate(spellings)]})
    assert [article.tags for article in app.store.articles.newest()] == [("Zoë Marsh",)] * 3


def test_tags_in_japanese_and_chinese():
    assert set(tags_of("ミナト重工、東京湾に灯台 山川春子さんが設計", LIGHTHOUSE)) >= {"ミナト重工", "山川春子", "灯台"}
    assert tags_of("青岚港渡轮停航", "青岚港今天起了大雾。所有渡轮都留在青岚港。渡轮预计明天早上恢复。")[:2] == [
        "青岚港",
        "渡轮",
    ]


@pytest.mark.parametrize(
    ("chosen", "text", "topic"),
    [
        ({}, MATCH, "sport"),
        ({}, CLINIC, "health"),
        ({}, "日本代表の選手が決勝の試合に勝ち、大会で優勝した。", "sport"),
        ({}, "Nothing much happened here.", None),
        ({"Sports": "", "Medicine": ""}, CLINIC, "Medicine"),
        ({"sea": "ferries, piers and harbours", "sport": ""}, PIER, "sea"),
    ],
)
def test_topics_by_words_alone(chosen, text, topic):
    assert Topics(chosen).choose(read_document("", text), None) == topic


def test_changing_the_topics_sorts_the_library_again(app, stock, item, configure):
    stock({"Log": [item("Win", MATCH), item("Pier", PIER)]})
    configure(topics={"sea": "ferries and piers", "ball games": "football"})
    refresh(app)
    assert {article.title: article.topic for article in app.store.articles.newest()} == {
        "Win": "ball games",
        "Pier": "sea",
    }


def test_rules_see_the_tags(stock, item, configure):
    configure(rules=[{"action": "mute", "tag": "Ada Vance"}])
    articles = stock({"Log": [item("Win", MATCH), item("Pier", PIER)]})
    assert [title for title, article in articles.items() if article.muted] == ["Pier"]


def test_an_article_waits_for_the_first_try_at_its_page(app, site, item, configure):
    configure(full_text="always", feeds=[site.publish("Log", [item("Pier", PIER)])])
    refresh(app, fetch_only=True)
    assert analyse_pending(app) == 0
    refresh(app)  # the page is not there
    assert app.store.articles.get(1).summary


def test_an_edit_is_analysed_afresh(app, stock, item):
    stock({"Log": [item("News", PIER)]})
    [article] = stock({"Log": [item("News", MATCH)]}).values()
    assert (article.id, article.topic) == (1, "sport")
    assert app.store.articles.newest(Selection(tag="Ada Vance")) == []
