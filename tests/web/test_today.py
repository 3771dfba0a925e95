from dataclasses import replace
from datetime import UTC, datetime, timedelta

import lxml.html
from hypothesis import given
from hypothesis import strategies as st

from catchup.analysis.ranking import choose, learn_taste, weigh
from catchup.app.digests import make_digest
from catchup.app.today import front_page, rising_tags
from catchup.app.work import refresh
from catchup.store.interests import Glance
from tests.support.news import FERRY
from tests.support.site import Item

NOW = datetime(2026, 3, 10, tzinfo=UTC)


def glance(id=1, feed=1, topic="news", hours=1, tags=None):
    seconds = int(NOW.timestamp() - hours * 3600)
    return Glance(id, id, feed, topic, tags and f'["{tags}"]', seconds, seconds, "A headline")


def candidate(sources=1, quiet=False, taste=None, **article):
    return weigh(glance(**article), sources, quiet, taste or {}, NOW)


def titles(app):
    return [story.lead.title for story in front_page(app)]


def test_breadth_and_freshness_both_count():
    assert candidate(sources=5, hours=24).score > candidate(hours=1).score > candidate(hours=24).score


def test_what_the_user_does_moves_similar_stories_and_is_given_as_the_reason():
    def after(signal):
        taste = learn_taste([(signal, int(NOW.timestamp()), glance(feed=2, topic="other", tags="Ferries"))], NOW)
        return candidate(tags="Ferries", taste=taste)

    assert after("starred").score > after("opened").score > candidate().score > after("less").score
    assert (after("starred").reason.kind, after("starred").reason.name) == ("tag", "Ferries")
    assert after("less").reason.kind == "fresh"


def test_no_feed_or_topic_crowds_out_the_rest():
    chatty = [candidate(id=n, feed=1) for n in range(50)]
    one_topic = [candidate(id=n, feed=n) for n in range(50, 100)]
    older = [candidate(id=n, feed=n, topic=f"topic {n}", hours=30) for n in range(100, 105)]
    chosen = [story.lead for story in choose(chatty + one_topic + older, 12)]
    assert sum(lead.feed_id == 1 for lead in chosen) <= 2
    assert sum(lead.topic != "news" for lead in chosen) == 5


def test_a_personal_blog_gets_a_place_on_a_busy_day():
    big_news = [candidate(id=n, feed=n, topic=str(n), sources=8) for n in range(100)]
    blog = candidate(id=500, feed=500, quiet=True, hours=60)
    assert blog in choose([*big_news, blog], 15)


@given(st.lists(st.tuples(st.integers(1, 9), st.booleans(), st.integers(1, 4), st.integers(0, 99))), st.integers(0, 20))
def test_the_choice_is_full_and_repeats_nothing(rows, limit):
    candidates = [candidate(n, quiet, id=id, feed=feed, hours=h) for id, (n, quiet, feed, h) in enumerate(rows)]
    chosen = choose(candidates, limit)
    assert len({story.lead.id for story in chosen}) == len(chosen) == min(limit, len(rows))


def test_the_page_shows_each_story_once_says_why_and_ends(client, news):
    page = client.html("/")
    first, *others = page.find_class("story")
    assert len(others) == 2
    assert first.findtext(".//summary") == "3 sources"
    assert "Widely covered" in first.text_content()
    assert news[first.findtext("h2/a")].summary in first.text_content()
    assert "You are caught up" in page.text_content()


def test_shopping_lists_are_no_big_news_except_to_an_owner_who_reads_them(app, news, stock, clock):
    offers = "Kettles, toasters and headphones are cheaper at Marlow Stores this week, and so are blenders."
    lists = {
        f"Gadgets {n}": [Item(f"The {n}0 best Marlow Stores deals", f"{offers}\nWe chose {n}0.", clock())]
        for n in range(1, 5)
    }
    earlier = Item("A gift guide for cooks", "Knives and aprons make good presents.", clock() - timedelta(days=5))
    articles = stock(lists | {"Pantry": [earlier]})
    assert (front_page(app)[-1].sources, len(titles(app))) == (4, 4)
    assert "deals" in make_digest(app).items[3].headline
    app.store.marks.set([articles[earlier.title].id], starred=True)
    assert "deals" in titles(app)[0]


def test_a_side_angle_does_not_lead_its_story(app, news):
    newest = news["Port Ellery votes for electric ferries"]
    with app.store.database.write() as db:
        db.table("articles").update(
            newest.id, {"title": "Cafés count the cost", "summary": "Quay traders are worried."}
        )
    story = front_page(app)[0]
    assert len(story.articles) == 3
    assert "electric" in story.lead.title.lower()


def test_old_news_is_left_to_the_unread_list(client, news, clock):
    clock.advance(days=4)
    page = client.html("/")
    assert not page.find_class("story")
    assert "5 more articles are in Unread" in page.text_content()


def test_a_story_that_was_read_returns_only_with_news(app, client, news, stock, clock):
    client.submit("/marks", {"ids": news["Electric ferries for Port Ellery"].id, "mark": "opened"})
    assert len(titles(app)) == 2
    clock.advance(hours=1)
    stock({"Late Post": [Item("Port Ellery electric ferries are ordered", f"{FERRY}\nThe order is signed.", clock())]})
    assert (titles(app)[0], front_page(app)[0].reason.kind) == ("Port Ellery electric ferries are ordered", "update")


def test_less_like_this_can_be_undone(app, client, news):
    before = titles(app)
    form = client.html("/").xpath("//form[@action='/marks/less']")[0]
    page = lxml.html.fromstring(client.submit("/marks/less", dict(form.fields)).text)
    assert set(titles(app)) == set(before[1:])
    client.submit("/undo", dict(page.xpath("//form[@action='/undo']")[0].fields))
    assert titles(app) == before
    assert app.store.interests.latest(9) == []


def test_a_tag_rises_only_against_its_own_past(app, stock, clock, numbered):
    ages = {"Steady": [day * 24 + 1 for day in range(10)], "Sudden": [1, 2, 3, 4]}
    feeds = {
        tag: [
            replace(item, published=clock() - timedelta(hours=h))
            for item, h in zip(numbered(10, tag), hours, strict=False)
        ]
        for tag, hours in ages.items()
    }
    stock(feeds)
    with app.store.database.write() as db:
        db.execute("delete from article_tags")
        db.execute("insert into article_tags select f.title, date, a.id from articles a join feeds f on f.id = feed_id")
    assert [(trend.tag, trend.by_day) for trend in rising_tags(app)] == [("Sudden", [0] * 9 + [4])]


def test_a_byline_gives_the_outlets_name_without_its_slogan(client, stock, numbered):
    stock({"Harbour Post: all the news": numbered(1)})
    assert [link.text_content() for link in client.html("/").find_class("outlet")] == ["Harbour Post"]


def test_an_import_that_ends_while_the_page_is_made_still_reaches_it(client, site, numbered, configure, monkeypatch):
    def before_the_import(app):
        stories = front_page(app)
        refresh(app)
        return stories

    configure(feeds=[site.publish("Notes", numbered(2))])
    monkeypatch.setattr("catchup.web.today.front_page", before_the_import)
    [progress] = client.html("/").find_class("progress")
    assert client.get(progress.get("hx-get")).location == "/"
