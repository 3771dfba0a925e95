import gzip
import hashlib
from urllib.parse import quote

import lxml.html
import pytest

from catchup.app.work import refresh
from tests.support.site import Item, Reply


def headlines(page):
    return page.xpath("//*[@data-row]//h2/a/text()")


def fields(page, action):
    return dict(page.xpath(f"//form[@action='{action}']")[0].fields)


def test_a_story_is_one_row_that_names_its_other_sources(client, news):
    page = client.html("/unread")
    assert headlines(page) == [
        "Schoolgirl wins county chess title",
        "Port Ellery votes for electric ferries",
        "What the frost did to my beans",
    ]
    assert page.xpath("//ul[@class='coverage']//b/bdi/text()") == ["Coast Courier", "Island Times"]
    assert page.get_element_by_id("unread-count").text == "5"


def test_articles_are_listed_before_they_are_analysed(app, client, site, configure, numbered):
    configure(feeds=[site.publish("Notes", numbered(2))])
    refresh(app, fetch_only=True)
    for address in ("/", "/unread", "/search?q=note"):
        assert sorted(headlines(client.html(address))) == ["Note n0", "Note n1"], address
    assert "Wordn0a" in client.html("/articles/1").text_content() + client.html("/articles/2").text_content()


def test_every_sidebar_link_lists_as_many_articles_as_it_counts(client, app, news, configure):
    configure(feeds=[{"url": feed.url, "folder": "Near & far/é"} for feed in app.settings.feeds])
    links = client.html("/unread").xpath("//nav[@id='sidebar']//li/a")
    assert {link.get("href").partition("=")[0] for link in links} >= {"/unread?folder", "/unread?feed", "/unread?tag"}
    for link in links:
        rows = client.html(link.get("href")).xpath("//form[@class='marks']/input[@name='ids']/@value")
        assert len(",".join(rows).split(",")) == int(link.findtext("span")), link.get("href")


def test_paging_skips_nothing_while_articles_are_being_read(client, app, stock, numbered):
    articles = stock({"Notes": numbered(70)})
    seen, following = [], ["/unread"]
    while following:
        page = client.html(following[0])
        ids = [int(id) for ids in page.xpath("//form[@class='marks']/*[@name='ids']/@value") for id in ids.split(",")]
        app.store.marks.set(ids[::2], read=True)
        seen += ids
        following = page.xpath("//a[@rel='next']/@href")
    assert sorted(seen) == sorted(article.id for article in articles.values())


def test_marking_all_spares_late_arrivals_and_can_be_undone(client, news, stock, numbered, unread):
    form = fields(client.html("/unread"), "/marks/all")
    stock({"Late": numbered(1)})
    page = lxml.html.fromstring(client.submit("/marks/all", form).text)
    assert "Marked 5 articles as read." in page.text_content()
    assert unread() == {"Note n0"}
    client.submit("/undo", fields(page, "/undo"))
    assert len(unread()) == 6


def test_marking_all_keeps_to_the_list_that_was_shown(client, news, unread):
    beans = news["What the frost did to my beans"]
    client.submit("/marks/all", fields(client.html(f"/unread?feed={beans.feed_id}"), "/marks/all"))
    assert unread() == set(news) - {beans.title}


def test_marks_work_without_scripts(client, news):
    beans = news["What the frost did to my beans"]
    response = client.submit("/marks", {"ids": beans.id, "mark": "starred", "back": "/starred"})
    page = lxml.html.fromstring(response.text)
    assert headlines(page) == [beans.title]
    assert page.xpath("//a[@href='/write?starred=1']")


def test_muted_articles_are_only_under_all(client, configure, stock, numbered):
    configure(rules=[{"action": "mute", "word": "wordn0a"}])
    stock({"Notes": numbered(2)})
    assert headlines(client.html("/unread")) == headlines(client.html("/")) == ["Note n1"]
    assert "Muted" in client.html("/all").text_content()


def test_the_article_page_has_its_summary_sources_and_quoted_passage(client, news):
    article = news["Port Ellery votes for electric ferries"]
    page = client.html(f"/articles/{article.id}?quote={quote('Fares will not rise.')}")
    assert page.find_class("summary")[0].text == article.summary
    assert "Built-in summary" in page.find_class("abstract")[0].text_content()
    assert page.get_element_by_id("quote").text == "Fares will not rise."
    assert page.xpath("//ul[@class='coverage']//b/bdi/text()") == ["Coast Courier", "Island Times"]
    assert page.xpath(f"//a[@href='/write?story={article.story}']")
    missing = client.html(f"/articles/{article.id}?quote=Fares+will+double").find("body/main").text_content()
    assert "is not in the article" in missing
    assert "double" not in missing


def test_a_podcast_has_a_player_and_a_teaser_can_be_completed(client, catchup, site, configure):
    site.routes["/feed"] = Reply(
        f"<rss version='2.0'><channel><title>Talk</title><item><title>Tides</title><link>{site.url}/tides</link>"
        f"<description>We talk…</description><enclosure url='{site.url}/1.mp3' type='audio/mpeg'/>"
        "</item></channel></rss>"
    )
    paragraphs = "".join(
        f"<p>In part {n} we talk about how the moon pulls the tides twice a day.</p>" for n in range(9)
    )
    site.routes["/tides"] = Reply(
        f"<html><article>{paragraphs}</article></html>", headers={"Content-Type": "text/html"}
    )
    configure(feeds=[f"{site.url}/feed"])
    catchup("refresh")
    assert client.html("/articles/1").xpath("//audio/@src") == [f"{site.url}/1.mp3"]
    assert "In part 8" in client.submit("/articles/1/full-text", {"back": "/articles/1"}).text


def test_the_article_page_asks_the_model_and_credits_it(client, news, model, configure):
    configure(llm=model.settings)
    model.answer = (
        "A schoolgirl from Dunmore won the county chess championship on Sunday after a drawn final was replayed."
    )
    address = f"/articles/{news['Schoolgirl wins county chess title'].id}"
    assert client.html(address).xpath(f"//form[@action='{address}/summary']")
    assert "Summary by scripted, checked" in client.submit(f"{address}/summary", {"back": address}).text


def test_a_summary_in_another_language_says_how_it_was_checked(app, client, news):
    with app.store.database.write() as db:
        db.execute(
            "update articles set summary = 'Neue Fähren.', summary_by = 'scripted', translation = 'Neue Fähren.'"
        )
    for address in ("/", "/unread", "/articles/1"):
        page = client.html(address)
        assert "Summary by scripted, checked across languages" in page.text_content()
        assert page.find_class("summary")[0].get("lang") != "en"


def test_search_shows_the_passage_and_the_api_agrees_with_the_command(client, catchup, news):
    page = client.html("/search?q=fishermen")
    assert headlines(page) == ["Electric ferries for Port Ellery"]
    assert page.xpath("//mark/text()") == ["Fishermen"]
    assert "Coast Courier" in page.find_class("row")[0].text_content()
    expected = catchup("search", "electric ferries", "--limit", 2, "--json").rows
    assert len(expected) == 2
    assert client.get("/api/search?q=electric+ferries&limit=2").json == {"articles": expected}


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/articles/99", 404),
        ("/articles/" + "9" * 30, 400),
        ("/unread?feed=99", 404),
        ("/unread?feed=²", 400),
        ("/unread?after=" + "9" * 30 + "_1", 404),
        ("/unread?tag=%00'%22", 200),
        ("/search?q=%22(c%2B%2B%20AND", 200),
        ("/api/search?q=a&limit=0", 400),
    ],
)
def test_a_mistyped_address_gets_an_answer(client, news, address, status):
    assert client.get(address).status_code == status


def test_hostile_feed_text_stays_text(client, app, stock, site, configure):
    hostile = "\"'><img src=x onerror=alert(1)>{{ 7*7 }}"
    article, *_ = stock({"Feed": [Item("Harmless", "Some harmless words about a harmless thing.")]}).values()
    with app.store.database.write() as db:
        columns = ["title", "author", "summary", "summary_by", "translated_title", "topic", "language"]
        db.table("articles").update(article.id, {**dict.fromkeys(columns, hostile), "tags": [hostile], "starred": 1})
        db.table("feeds").update(article.feed_id, dict.fromkeys(["title", "own_title", "error"], hostile))
    addresses = ["/", "/unread", "/starred", "/search?q=harmless", "/feeds", "/feeds/1", "/articles/1", "/all?feed=1"]
    for address in [*addresses, f"/search?q={quote(hostile)}", f"/unread?tag={quote(hostile)}"]:
        page = client.html(address)
        assert hostile in page.text_content(), address
        assert not page.xpath("//img | //*[@onerror]"), address


def test_a_feed_cannot_run_scripts_or_drive_the_page(client, catchup, site, configure):
    body = "<p hx-post='/marks/all' data-key='m' id='toasts'>Hi</p><script>a()</script><a href='javascript:a()'>b</a>"
    site.routes["/feed"] = Reply(
        "<rss version='2.0'><channel><title>T</title><item><title>A</title><link>javascript:a()</link>"
        f"<description><![CDATA[{body}]]></description></item></channel></rss>"
    )
    configure(feeds=[f"{site.url}/feed"])
    catchup("refresh")
    page = client.html("/articles/1")
    assert [dict(part.attrib) for part in page.find_class("prose")[0].iter("p", "script")] == [{}]
    assert not page.xpath("//*[starts-with(@href, 'javascript')]")


@pytest.mark.parametrize("address", ["/", "/unread"])
def test_a_list_page_is_under_60_kb_with_its_styles_and_scripts(client, stock, address):
    def noise(seed, words):  # which compresses worse than prose does
        return " ".join(hashlib.sha1(f"{seed} {n}".encode()).hexdigest()[:5] for n in range(words))

    stock({noise(n, 2): [Item(noise(-n, 12), f"It is {noise(n + 99, 55)}.")] for n in range(1, 61)})
    response = client.get(address, headers={"Accept-Encoding": "gzip"})
    page = lxml.html.fromstring(gzip.decompress(response.data))
    files = [
        client.get(file, headers={"Accept-Encoding": "gzip"})
        for file in page.xpath("//link[@rel='stylesheet']/@href | //script/@src")
    ]
    assert len(headlines(page)) >= 15
    assert all("immutable" in file.headers["Cache-Control"] for file in files)
    assert sum(len(part.data) for part in [response, *files]) < 60_000
