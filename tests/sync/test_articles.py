from datetime import timedelta
from urllib.parse import quote

import feedparser
import pytest

from catchup.app import subscriptions
from catchup.app.work import refresh
from catchup.store import sync
from tests.support.phone import ALL, KEPT_UNREAD, READ, STARRED
from tests.support.site import Item, Reply

FOLDER = "user/-/label/Coast/Local"
LONG = "tag:google.com,2005:reader/item/"


def values_in(tree):
    inner = tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else []
    return [tree, *(value for branch in inner for value in values_in(branch))]


def test_an_item_has_its_summary_on_top_of_its_text(app, phone, news):
    ferries = news["Ferries"]
    app.store.marks.set([ferries.id], read=True, starred=True)
    item = phone.items()[0]
    assert item["id"] == f"{LONG}{ferries.id:016x}"
    assert item["published"] == ferries.published.timestamp()
    assert (item["crawlTimeMsec"], item["timestampUsec"]) == ("1773144000000", "1773144000000000")
    assert item["canonical"][0]["href"] == item["alternate"][0]["href"] == ferries.url
    assert item["categories"] == [ALL, READ, STARRED, FOLDER]
    assert item["origin"]["streamId"] == phone.feeds()["Harbour Log"]["id"]
    assert item["summary"]["content"].startswith(f"<blockquote><p>{ferries.summary[:40]}")
    assert item["summary"]["content"].endswith(app.store.articles.body(ferries.id).html)


def test_a_short_article_is_not_said_twice(phone, news):
    assert phone.items()[1]["summary"]["content"].count("schoolgirl") == 1


def test_no_field_is_null_however_little_the_feed_gave(app, phone, site, configure):
    # Capy Reader and NetNewsWire decode strictly, and lose the whole page to one null.
    site.routes["/bare"] = Reply(
        '<rss version="2.0"><channel><item><guid isPermaLink="false">1</guid><title>Bare</title></item>'
        f'<item><title>Episode</title><enclosure url="{site.url}/1.mp3" type="audio/mpeg"/></item></channel></rss>'
    )
    configure(feeds=[f"{site.url}/bare"])
    refresh(app)
    items = {item["title"]: item for item in phone.items()}
    assert None not in values_in([items, phone.feeds()])
    assert {"published", "summary", "canonical", "alternate", "categories", "origin"} <= set(items["Bare"])
    assert set(items["Bare"]["origin"]) == {"streamId", "htmlUrl", "title"}
    assert items["Episode"]["enclosure"] == [{"href": f"{site.url}/1.mp3", "type": "audio/mpeg"}]


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({"s": ALL}, "Ferries Chess Beans Tides"),
        ({"s": ALL, "r": "o"}, "Tides Beans Chess Ferries"),
        ({"s": ALL, "xt": READ}, "Ferries Beans Tides"),
        ({"s": ALL, "it": STARRED}, "Tides"),
        ({"s": ALL, "xt": [READ, STARRED]}, "Ferries Beans"),
        ({"s": ALL, "xt": FOLDER}, "Beans"),
        ({"s": READ}, "Chess"),
        ({"s": READ, "xt": READ}, ""),
        ({"s": KEPT_UNREAD}, "Ferries Beans Tides"),
        ({"s": "user/1/state/com.google/starred"}, "Tides"),  # with the id from user-info
        ({"s": FOLDER, "xt": READ}, "Ferries Tides"),  # RSS Guard, for each folder and feed
        ({"s": "feed/1", "xt": READ}, "Ferries Tides"),
        ({"s": "feed/99"}, ""),
        ({"s": "user/-/state/com.google/broadcast"}, ""),  # one of Newsboat's special feeds
    ],
)
def test_streams_and_filters(app, phone, news, asked, expected):
    app.store.marks.set([news["Chess"].id], read=True)
    app.store.marks.set([news["Tides"].id], starred=True)
    assert phone.titles(**asked) == expected.split()
    assert [ref["id"] for ref in phone.post("stream/items/ids", **asked).json["itemRefs"]] == phone.ids(**asked)
    assert phone.get("stream/contents", **asked).json["items"] == phone.items(**asked)


@pytest.mark.parametrize("safe", ["/:", ""])  # Liferea and Newsboat encode the slashes
def test_a_stream_may_be_in_the_path(phone, news, safe):
    for name in (FOLDER, "feed/1", f"feed/{phone.feeds()['Harbour Log']['url']}"):
        page = phone.get(f"stream/contents/{quote(name, safe)}", n=2).json
        assert (page["id"], [item["title"] for item in page["items"]]) == (name, ["Ferries", "Chess"])


@pytest.mark.parametrize("few", [0, sync.FEW])
@pytest.mark.parametrize("order", ["d", "o"])
def test_reading_while_paging_skips_nothing(phone, stock, clock, monkeypatch, order, few):
    monkeypatch.setattr(sync, "FEW", few)
    articles = stock({"Notes": [Item(f"Note {n}", f"Word{n}a word{n}b.", clock()) for n in range(6)]})
    seen, pages, more = [], 0, ""
    while more is not None:
        page = phone.get("stream/items/ids", s=ALL, xt=READ, ot=1, n=2, r=order, c=more).json
        seen += [ref["id"] for ref in page["itemRefs"]]
        phone.post("edit-tag", i=seen, a=READ)
        # NetNewsWire and Read You go on for as long as there is a continuation, which must be a string.
        pages, more = pages + 1, page.get("continuation")
        assert isinstance(more, str) or "continuation" not in page
    assert (pages, sorted(seen)) == (3, sorted(str(article.id) for article in articles.values()))


@pytest.mark.parametrize("form", ["{:d}", LONG + "{:016x}", LONG + "{:x}", "{:016x}"])  # NetNewsWire, Reeder last
def test_every_form_of_id_is_understood(phone, stock, marked, form):
    articles = stock({"Notes": [Item(f"Note {n}", f"Word{n}a word{n}b.") for n in range(26)]})
    chosen = [article for article in articles.values() if article.id in (16, 26)]
    ids = [form.format(article.id) for article in chosen]
    phone.post("edit-tag", i=ids, a=STARRED)
    fetched = {item["title"] for item in phone.post("stream/items/contents", i=ids).json["items"]}
    assert marked("starred") == fetched == {article.title for article in chosen}


def test_the_largest_requests_that_apps_make(phone, news, marked):
    assert len(phone.ids(n=200_000)) == 4  # RSS Guard
    thousand = [f"{LONG}{number:016x}" for number in range(1, 1001)]  # NetNewsWire
    assert len(phone.post("stream/items/contents", i=thousand).json["items"]) == 4
    assert phone.post("edit-tag", i=thousand, a=READ).text == "OK"
    assert len(marked("read")) == 4
    assert phone.post("stream/items/contents", i=list(range(5001))).status_code == 400


def test_marks_go_both_ways(phone, news, marked):
    beans = news["Beans"].id
    phone.post("edit-tag", i=beans, a=[READ, STARRED], r=KEPT_UNREAD)
    assert marked("read") == marked("starred") == {"Beans"}
    phone.post("edit-tag", i=beans, a=[KEPT_UNREAD, "user/-/state/com.google/tracking-kept-unread"], r=READ)  # Newsboat
    assert (marked("read"), marked("starred")) == (set(), {"Beans"})
    phone.post("edit-tag", i=beans, r=STARRED)
    assert marked("starred") == set()


@pytest.mark.parametrize("unit", [1, 10**3, 10**6])
def test_marking_all_read_spares_what_came_later(phone, stock, clock, marked, unit):
    old = [Item("Seen", "The quay is closed.", clock())]
    stock({"Log": old, "Other": [Item("Elsewhere", "Beans are up.", clock())]})
    seen_at = int(clock().timestamp())
    clock.advance(minutes=5)
    stock({"Log": [*old, Item("Back-dated", "A buoy is adrift.", clock() - timedelta(hours=1))]})
    assert phone.post("mark-all-as-read", s="feed/1", ts=seen_at * unit).text == "OK"
    assert marked("read") == {"Seen"}


def test_marking_all_read_needs_a_stream(phone, news, marked):
    assert phone.post("mark-all-as-read").status_code == 400
    assert marked("read") == set()


def test_muted_articles_and_removed_feeds_sync_only_when_starred(app, phone, news, configure):
    subscriptions.remove(app, news["Beans"].feed_id)
    app.settings_file.update({"rules": [{"mute": "schoolgirl"}]})
    refresh(app)
    assert phone.titles() == ["Ferries", "Tides"]
    app.store.marks.set([news["Beans"].id, news["Chess"].id], starred=True)
    assert phone.titles(s=STARRED) == ["Chess", "Beans"]


def test_atom_is_well_formed_whatever_the_text(phone, stock):
    stock({"Log": [Item("Is 1 < 2 & so?", "It is < and & too.")]})
    for name in ("feed%2F1", "user/-/label/%00%EF%BF%BE<"):
        assert not feedparser.parse(phone.client.get(f"/reader/atom/{name}").data).bozo
    [entry] = feedparser.parse(phone.client.get("/reader/atom/feed%2F1?n=20").data).entries
    assert (entry.title, entry.content[0].value) == ("Is 1 < 2 & so?", "<p>It is &lt; and &amp; too.</p>")
