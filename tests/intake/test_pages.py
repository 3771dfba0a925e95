from dataclasses import replace
from datetime import timedelta

import pytest

from catchup.app.pages import fetch_page_now, fetch_pages
from catchup.errors import CatchUpError
from catchup.intake.extraction import extract
from catchup.intake.pages import PAGE_LIMITS
from catchup.intake.teasers import is_the_article
from tests.intake.support import PROSE, articles, item, page, poll
from tests.support.site import Reply

TEASER = PROSE[0][:70] + "…"


@pytest.fixture(autouse=True)
def auto(configure):
    configure(full_text="auto")


def text(app, article_id=1):
    return app.store.articles.body(article_id).text


def pages_asked(site):
    return [request.path for request in site.requests if request.path != "/feed"]


def test_only_teasers_are_completed_and_they_become_searchable(app, site, serve):
    serve(item("Whole", " ".join(PROSE[:2] * 8)), item("Front", link="/"), item("Pier", TEASER))
    site.routes["/pier"] = page(*PROSE)
    poll(app)
    assert (app.store.pages.pending(), fetch_pages(app), app.store.pages.pending()) == (1, 1, 0)
    assert (pages_asked(site), text(app)) == (["/pier"], "\n".join(PROSE))
    assert [hit.article.title for hit in app.search.find("herring", exact=True)] == ["Pier"]


def test_the_newest_pages_come_first(app, serve, clock):
    serve(*(item(f"Day {days}", date=clock() - timedelta(days=days)) for days in (3, 1, 2)))
    poll(app)
    assert [due.url[-1] for due in app.store.pages.due(clock(), timedelta(days=1), 10)] == ["1", "2", "3"]


def test_an_edited_teaser_never_overwrites_the_page(app, site, serve):
    serve(item("Pier", TEASER))
    site.routes["/pier"] = page(*PROSE)
    poll(app)
    fetch_pages(app)
    serve(item("Pier to go", "Now with a vote…", link="/pier"))
    site.routes["/pier"] = Reply(status=404)
    poll(app)
    fetch_pages(app)
    assert (articles(app)[0].title, text(app)) == ("Pier to go", "\n".join(PROSE))


def test_a_failing_page_is_tried_a_few_times(app, site, serve, clock):
    serve(item("Pier", TEASER))
    site.routes["/pier"] = Reply(status=503)
    poll(app)
    for _ in range(6):
        fetch_pages(app)
        fetch_pages(app)
        clock.advance(days=1)
    assert (len(pages_asked(site)), text(app), app.store.pages.pending()) == (4, TEASER, 0)


def test_a_clock_that_goes_back_strands_no_page(app, site, serve, clock):
    serve(item("Pier", TEASER))
    poll(app)
    fetch_pages(app)
    site.routes["/pier"] = page(*PROSE)
    clock.advance(days=-400)
    assert fetch_pages(app) == 1


def test_a_host_that_asks_for_fewer_requests_is_left_alone(app, site, serve, clock):
    serve(*(item(f"Post {number}") for number in range(10)))
    site.routes.update({f"/post-{n}": Reply(status=429, headers={"Retry-After": "7200"}) for n in range(10)})
    poll(app)
    fetch_pages(app)
    clock.advance(hours=1)
    fetch_pages(app)
    assert len(pages_asked(site)) <= 2


def test_a_host_that_gives_a_few_pages_at_a_time_gives_them_all_in_the_end(app, site, serve, clock, monkeypatch):
    def rationed(_):
        return page(*PROSE) if len(site.requests) == 1 else Reply(status=429)

    monkeypatch.setattr("catchup.app.pages.PAGE_LIMITS", replace(PAGE_LIMITS, per_host=1))
    serve(*(item(f"Post {number}", TEASER) for number in range(5)))
    site.routes.update({f"/post-{number}": rationed for number in range(5)})
    poll(app)
    completed = []
    for _ in range(5):
        site.requests.clear()
        completed.append(fetch_pages(app))
        clock.advance(days=1)
    assert completed == [1] * 5


def test_never_calls_off_waiting_pages_but_the_reader_may_still_ask(app, site, serve, configure):
    serve(item("Pier", TEASER))
    poll(app)
    configure(full_text="never")
    assert (fetch_pages(app), pages_asked(site)) == (0, [])
    with pytest.raises(CatchUpError, match="HTTP 404"):
        fetch_page_now(app, 1)
    site.routes["/pier"] = page(*PROSE)
    fetch_page_now(app, 1)
    assert text(app) == "\n".join(PROSE)


@pytest.mark.parametrize(
    "wall",
    [
        f"{PROSE[0]}\nSubscribe to continue reading. Get every story from the coast for one pound a week.",
        "Pier to be replaced\nPlease enable JavaScript, and turn off your ad blocker, to see the harbour board's vote.",
        "Sorry, that page has sailed. Try the front page, or look through the archive for what you wanted.",
        "Wir und unsere Partner verarbeiten Daten auf Ihrem Gerät, um Werbung und Inhalte auszuwählen. " * 40,
        "The board and its partners use cookies on this site to store information on your device.\n" * 40,
        "The harbour board voted.",
    ],
    ids=["paywall", "script wall", "error page", "foreign consent", "long consent", "less"],
)
def test_a_wall_is_not_the_article(wall):
    assert not is_the_article(wall, "Pier to be replaced", " ".join(PROSE[:2]) if len(wall) < 30 else TEASER)


@pytest.mark.parametrize(
    ("article", "title", "teaser"),
    [
        ("\n".join([*PROSE, "Subscribe to our letter."]), "Pier to be replaced", "A new deck is coming."),
        ("Cookies must now be refusable.\nSites that set cookies have until May.", "Cookie rules", "Cookies change…"),
        (
            "港の桟橋は来年の春に建て替えられる。\n工事の間、フェリーは魚市場から出る。",
            "桟橋を建て替え",
            "港の桟橋は来年…",
        ),
    ],
)
def test_an_article_is_not_taken_for_a_wall(article, title, teaser):
    assert is_the_article(article, title, teaser)


@pytest.mark.parametrize(
    ("markup", "kept"),
    [
        ("<pre><code><b>if</b> a &lt; b:\n    go()</code></pre>", "<pre><code>if a &lt; b:\n    go()</code></pre>"),
        ("<p>Call <code>tide.at(12)</code> for the depth.</p>", "Call <code>tide.at(12)</code> for"),
        ('<p>The board has a <a href="../map?utm_source=x">map</a> of it.</p>', '<a href="https://harbour.test/map"'),
        ("<table><tr><th>May</th></tr><tr><td>4 m</td></tr></table>", "<tr><th>May</th></tr><tr><td>4 m</td></tr>"),
        ("<ol><li>Close the gate</li><li>Lift the deck</li></ol>", "<ol><li>Close the gate</li>"),
        ('<iframe src="//www.youtube.com/embed/abcdefghijk"></iframe>', "youtube.com/watch?v=abcdefghijk"),
        (
            '<figure><img src="/i/7?w=2"><figcaption>The old pier</figcaption></figure>',
            '<img src="https://harbour.test/i/7?w=2" loading="lazy"><figcaption>The old pier</figcaption>',
        ),
    ],
)
def test_what_survives_extraction(markup, kept):
    document = page(*PROSE[1:], markup=f"<h1>Pier</h1><p>{PROSE[0]}</p>{markup}").body
    body = extract(document.encode(), "https://harbour.test/news/pier").body
    assert kept in body.html
    assert body.text.startswith(PROSE[0])


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(b"%PDF", headers={"Content-Type": "application/pdf"}), "web page"),
        (page(markup="<div>" * 5000), "no more of the article|web page"),
    ],
    ids=["pdf", "deep"],
)
def test_what_cannot_be_extracted_is_refused(reply, cause, app, site, serve):
    serve(item("Pier", TEASER))
    site.routes["/pier"] = reply
    poll(app)
    with pytest.raises(CatchUpError, match=cause):
        fetch_page_now(app, 1)
