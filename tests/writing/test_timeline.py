"""Briefings on a topic that has had several turns."""

import re
from datetime import timedelta

import pytest

from catchup.store.runs import Request
from tests.support.site import Item

SACKED = "Reefline sacked chief executive Ines Calder on Friday after an audit of the shipping firm's fuel accounts."
AUDIT = "Auditor Bram Holt said that fuel worth 3 million crowns could not be traced to any Reefline vessel."
TALKS = "Reefline is in talks with two rival candidates for the post, and will decide next week."
STRIKE = "Reefline crews walked off eleven ferries on Monday in support of their former boss."
STRANDED = "The strike stranded about 4,000 passengers on the outer islands overnight."
BACK = "Reefline and Ines Calder “have reached an agreement” for her to return as chief executive."


@pytest.fixture
def publish(stock, clock):
    def publish(**outlets):
        return stock(
            {
                outlet: [Item(title, "\n".join(lines), clock.now - timedelta(days=ago)) for ago, title, *lines in items]
                for outlet, items in outlets.items()
            }
        )

    return publish


@pytest.fixture
def affair(publish):
    weather = [f"Gale {n} kept the island boats in harbour for {n} hours during the month." for n in range(2, 6)]
    return publish(
        Courier=[(12, "Reefline sacks its chief executive", SACKED, AUDIT, TALKS)],
        Gazette=[(7, "Reefline crews strike", STRIKE, STRANDED)],
        Post=[(1, "The month at Reefline", *weather, BACK)],
    )


def quotes(post):
    return [" ".join(citation.quote.split()) for statement in post.statements for citation in statement.citations]


def test_a_reversal_leads_and_each_turn_opens_with_its_news(affair, write):
    post = write("Reefline")
    assert quotes(post)[0] == BACK
    sections = re.split(r"^## .*\n", post.body, flags=re.MULTILINE)[1:]
    assert [re.search("“(.{30})", section)[1] for section in sections[:2]] == [SACKED[:30], STRIKE[:30]]
    assert "## Reefline sacked chief executive Ines Calder\n" in post.body
    assert "in talks" not in post.body


def test_what_leans_on_the_sentence_before_comes_only_with_it(affair, write):
    assert f"{STRIKE} {STRANDED}" in quotes(write("Reefline"))


def test_a_day_and_an_outlet_are_not_given_twice_in_a_row(publish, write):
    cost = "Councillor Ana Ruiz said that the national fund would pay half of the 92 million crowns for the tram."
    shops = "Fishmonger Leo Tarr said that two years of digging for the tram would close shops on the quay."
    vote = "Larkhaven council approved the harbour tram by 13 votes to 11 on Monday."
    publish(Courier=[(0, "Council approves the harbour tram", vote, cost)], Post=[(0, "Harbour tram row", shops)])
    body = write("the harbour tram").body
    assert body.count("10 March") == body.count("## ") + 1
    assert "the same day" in body


def test_the_same_kind_of_case_against_another_firm_is_left_out(publish, write):
    ours = [
        "Regulators sued Reefline on Monday in an antitrust case over its hold on the island routes.",
        "Lawyer Bram Holt said that the antitrust case could force Reefline to sell eleven of its ferries.",
        "Passengers paid Reefline a third more than on open routes, according to the antitrust complaint.",
    ]
    theirs = [
        "Regulators won an antitrust case against Northmill on Tuesday over the price of its flour.",
        "Baker Oda Finn said that the antitrust case had taken Northmill's customers four years to bring.",
        "Northmill appealed at once against the ruling in the antitrust case, which drew a large crowd.",
    ]
    market = [f"Reefline shares closed at {n} crowns." for n in (11, 12)]
    publish(
        Courier=[(2, "Reefline faces antitrust case", *ours), (1, "Northmill loses antitrust case", *theirs)],
        Money=[(n, f"Markets, day {n}", line) for n, line in enumerate(market, 3)],
    )
    assert "Northmill" not in write("Reefline antitrust case").body


@pytest.mark.parametrize("topic", ["Skiff 8", "トビウオ"])
def test_a_name_has_to_stand_whole(app, publish, topic):
    skiff = [
        "Reefline launched the Skiff 7 on Monday, an electric water taxi with 8 seats and a glass roof.",
        "Designer Oda Finn said that the Skiff 7 could run for 8 hours between charges in calm water.",
        "Larkhaven ordered 8 of the Skiff boats for the crossing to the lighthouse and the fish market.",
    ]
    fish = [f"汐見市の水族館は{n}日、トビハゼとウオノエとビウオーの新しい展示を公開したと発表した。" for n in (1, 2, 3)]
    publish(Courier=[(0, "Reefline launches the Skiff 7", *skiff)], Shiomi=[(0, "トビハゼとビウオーの展示", *fish)])
    assert app.runner.execute(app.runner.create("blog", Request(topic))).status == "refused"


def test_the_report_of_the_verdict_is_not_crowded_out(publish, write):
    days = [
        (
            20 - n,
            f"Perrin trial hears witness {n}",
            f"The Perrin trial heard witness {n}, who kept the vault for {n} years.",
        )
        for n in range(2, 18)
    ]
    verdict = "Banker Dov Perrin was acquitted on Friday at the end of a trial that split the town of Larkhaven."
    jury = "Foreman Leo Tarr said that the jury had needed eleven hours and three ballots to agree about Perrin."
    publish(Courier=days, Post=[(1, "Jury acquits Perrin", verdict, jury)])
    assert quotes(write("the Perrin trial"))[0] == verdict


def test_rumours_from_before_the_outcome_are_left_out(publish, write):
    signed = "Striker Nilo Farrow agreed to a four-year contract with Port Ansel on Friday, the club announced."
    fee = "Port Ansel paid Larkhaven Rovers 2 million crowns for Farrow, a record for the islands league."
    talks = "Striker Nilo Farrow met the owners of two mainland clubs on Tuesday to hear their offers."
    rumour = "Nilo Farrow reportedly favoured a move to Norvale City over every other club in the league."
    publish(Courier=[(3, "Nilo Farrow meets clubs", talks, rumour)], Post=[(0, "Nilo Farrow moves", signed, fee)])
    post = write("Nilo Farrow")
    assert (talks in post.body, "Norvale City" in post.body) == (True, False)


def test_a_models_title_may_not_tell_what_the_lead_has_undone(affair, model, configure, write):
    configure(llm=model.settings)
    model.answer = lambda prompt: "Title: Reefline sacked chief executive Ines Calder" * ("a title" in prompt)
    assert "sacked" not in write("Reefline").title
