"""Posts with no language model."""

from collections import Counter
from datetime import timedelta

import pytest

from catchup.store.runs import Request
from tests.support.library import TRIAL
from tests.support.site import Item


def quotes(post):
    return [citation.quote for statement in post.statements for citation in statement.citations]


def test_a_briefing_leads_with_the_verdict_and_tells_the_rest_in_order(app, library, write):
    post = write(TRIAL)
    assert any(word in post.title for word in ("convicted", "guilty"))
    assert any(word in quotes(post)[0] for word in ("convicted", "found guilty"))
    assert "second ledger" in post.body
    assert not any(overtaken in post.body for overtaken in ("is on trial", "expected to last", "will hear"))
    assert not any(elsewhere in post.body for elsewhere in ("tram", "Ilka", "seaweed"))

    dates = {reference.article_id: reference.date for reference in post.references}
    told = [dates[statement.citations[0].article_id] for statement in post.statements[1:]]
    assert told == sorted(told)


def test_every_sentence_is_a_marked_quotation_from_the_article_that_it_cites(app, library, write):
    post, taken = write(f"{TRIAL}, long"), Counter()
    for statement in post.statements:
        [citation] = statement.citations
        assert citation.quote in app.store.articles.body(citation.article_id).text
        assert statement.text.endswith("”")
        taken[citation.article_id] += len(citation.quote.split())
    assert len(set(quotes(post))) == len(post.statements) > 8
    assert max(taken.values()) <= 150


def test_outlets_that_disagree_are_both_cited(library, write):
    body = write("Storm Ilka").body
    [paragraph] = [paragraph for paragraph in body.split("\n\n") if "different figures" in paragraph]
    assert all(figure in paragraph for figure in ("4,200", "5,100"))


def test_each_disputed_figure_is_set_beside_its_rival_and_a_part_disputes_no_total(stock, clock, write):
    reports = {
        "Harbour Log": [
            "An explosion at the Dunmore flour mill killed 12 people on Monday night, the fire service said.",
            "Repairs to the Dunmore flour mill will cost 4 million pounds, according to its insurers.",
            "Firefighters sent nine engines to the Dunmore flour mill within an hour of the explosion.",
        ],
        "Coast Courier": [
            "At least 15 people died when an explosion tore through the Dunmore flour mill on Monday night.",
            "Insurers said that repairs to the Dunmore flour mill will cost 7 million pounds after the explosion.",
            "Firefighters sent six engines to the Dunmore flour mill at first, and had nine there by midnight.",
        ],
    }
    stock(
        {
            outlet: [Item("Explosion at Dunmore flour mill", "\n".join(text), clock())]
            for outlet, text in reports.items()
        }
    )
    paragraphs = write("the Dunmore flour mill explosion").body.split("\n\n")
    toll, cost = (paragraph for paragraph in paragraphs if "different figures" in paragraph)
    assert toll == paragraphs[0]
    assert all(figure in toll for figure in ("12 people", "15 people", "[^1]", "[^2]"))
    assert all(figure in cost for figure in ("4 million", "7 million", "[^1]", "[^2]"))


def test_an_outcome_is_found_in_an_article_about_something_else(stock, clock, write):
    blurb = "Dov Perrin, the founder of Shoal Bank, is on trial for three counts of fraud in the capital."
    days = [
        "Teller Mira Oss testified that Dov Perrin took cash from the Shoal Bank vault every Friday evening.",
        "Auditor Len Tarr told the Perrin trial that the Shoal Bank vault held only 900 crowns in January.",
        "Dov Perrin denied at his trial that he had ever held a key to the vault of Shoal Bank.",
    ]
    asides = "Was anybody surprised by the Perrin trial this week? Honestly, I found the Perrin trial rather dull."
    reports = [
        Item(f"Dov Perrin trial, day {n}", f"{text}\n{blurb}\n{asides}", clock.now - timedelta(days=9 - n))
        for n, text in enumerate(days)
    ]
    market = "Shares in Reef Bank rose by a tenth as savers looked for a safe home for their money.\n" * 3
    verdict = "Dov Perrin was found guilty of emptying the Shoal Bank vault at the end of a short trial."
    stock({"Post": reports, "Money": [Item("Reef Bank shares rally", market + verdict, clock.now)]})
    assert quotes(write("the Dov Perrin trial")) == [verdict, *days]


POOL = [
    "Mayor Ana Ruiz opened the Larkhaven sea pool on Friday, a year later than the council had promised.",
    "About 900 swimmers queued along the quay to try the Larkhaven sea pool on its first morning.",
    "The Larkhaven sea pool cost 6 million crowns, and a national sports fund paid for a third of that.",
    "Lifeguards at the sea pool measured the water at nine degrees, and handed out blankets and hot tea to children.",
    "Divers cleared four tonnes of rusted chain from the site of the sea pool before any concrete was poured.",
]


def test_a_round_up_gives_only_its_paragraphs_on_the_topic(stock, clock, write):
    others = [
        "Dunmore bakers raised the price of rye bread by a tenth on Friday, after a poor harvest inland.",
        "The Dunmore bakers said that the price of rye bread had been unchanged for six years.",
    ]
    week = Item("Week in review: the sea pool, bread and buses", "\n".join([*others, *POOL]), clock())
    stock({"Courier": [week]})
    told = " ".join(quotes(write("the Larkhaven sea pool")))
    assert ("900 swimmers" in told, "bread" in told) == (True, False)
    assert "bread" in " ".join(quotes(write(week.title)))


def test_a_request_in_lower_case_gets_its_capitals_from_the_articles(stock, clock, write):
    text = [
        "A new timetable from Reefline has four more crossings to the islands on every weekday in the summer.",
        "Islanders have long wanted an evening boat from Reefline, which is the only company on the route.",
        "The fleet of Reefline is five diesel ferries, the oldest of which is older than the harbour wall.",
    ]
    stock({"Courier": [Item("More boats from Reefline", "\n".join(text), clock())]})
    assert write("summer at reefline").title.startswith("Summer at Reefline")


def test_a_name_that_is_only_mentioned_in_passing_is_not_covered(app, stock, clock):
    aside = (
        "A mural by the painter Ines Okafor, showing herring boats in a storm off the north quay in the winter of the "
        "great flood, was unveiled in the changing rooms after the speeches, to loud applause from the invited guests "
        "and the swimmers who had stayed."
    )
    stock({"Courier": [Item("Sea pool opens", "\n".join([*POOL, aside]), clock())]})
    assert app.runner.execute(app.runner.create("blog", Request("Ines Okafor"))).status == "refused"


def test_a_period_leaves_out_older_articles(library, write, clock):
    post = write(f"{TRIAL} in the past 2 days")
    assert min(reference.date for reference in post.references) > clock.now - timedelta(days=2)


def test_chosen_articles_are_the_only_sources(library, write):
    chosen = {article.id for title, article in library.items() if "Cup" in title}
    assert {reference.article_id for reference in write("", article_ids=chosen).references} == chosen


def test_chosen_articles_on_several_matters_make_a_round_up(library, write):
    chosen = [article.id for title, article in library.items() if "Cup" in title or "Puffins" in title]
    post = write("", article_ids=chosen)
    assert (post.title.startswith("Round-up"), post.body.count("## ")) == (True, 2)


def test_a_japanese_briefing_is_worded_in_japanese(library, write):
    post = write("汐見市の灯台について日本語で")
    assert "汐見市の灯台" in post.title
    assert "42メートル" in post.body
    assert all("「" in statement.text for statement in post.statements)
    assert "タコ" not in post.body


def test_a_request_that_the_sources_do_not_bear_out_is_not_the_title(library, write):
    assert "acquitted" not in write("Orrin Vale acquitted in Saltmere Ferries pension fraud trial").title


@pytest.mark.parametrize("topic", ["repotting orchids", "Quintavia buys Saltmere", '"-* AND ('])
def test_an_uncovered_topic_is_refused_with_topics_that_are_covered(app, library, topic):
    run = app.runner.execute(app.runner.create("blog", Request(topic)))
    assert (run.status, app.store.posts.get(run.id)) == ("refused", None)
    assert run.suggestions
    assert set(run.suggestions) <= set(library)


def test_a_round_up_leaves_out_what_was_written_about_and_covers_only_what_is_new(app, library, write, stock, clock):
    write("the harbour tram")
    clock.advance(minutes=1)
    first = write("", "roundup")
    assert "Ilka" in first.body
    assert "tram" not in first.body

    clock.advance(days=7)
    assert app.runner.execute(app.runner.create("roundup", Request())).status == "refused"
    text = "Larkhaven opened a heated sea pool on the north quay, paid for by a lottery among residents."
    stock({"Swimmer": [Item("Larkhaven opens a sea pool", text, clock.now)]})
    assert quotes(write("", "roundup")) == [text]
