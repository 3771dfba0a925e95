import pytest

from catchup.app.work import refresh
from tests.support.phone import ALL, READ, STARRED
from tests.support.site import Item, Reply

LABEL = "user/-/label/"


def folders(phone):
    return {title: [label["label"] for label in feed["categories"]] for title, feed in phone.feeds().items()}


def test_the_list_of_subscriptions_and_folders(phone, news):
    feed = phone.feeds()["Harbour Log"]
    assert set(feed) == {"id", "title", "categories", "url", "htmlUrl", "iconUrl"}
    assert feed["categories"] == [{"id": f"{LABEL}Coast/Local", "label": "Coast/Local"}]
    assert [tag["id"] for tag in phone.get("tag/list").json["tags"]] == [STARRED, f"{LABEL}Coast/Local"]


def test_quickadd_gives_the_id_that_the_next_list_has(phone, site, home):
    # NetNewsWire looks the new feed up by it, and otherwise reports that adding failed.
    address = site.publish("Harbour Log", [Item("Tides", "High water is at six.")])
    added = phone.post("subscription/quickadd", quickadd=address).json
    assert (added["numResults"], added["streamId"]) == (1, phone.feeds()["Harbour Log"]["id"])
    assert address in home.settings_file.read_text()


def test_quickadd_says_why_it_found_nothing(phone, site):
    answer = phone.post("subscription/quickadd", quickadd=f"{site.url}/missing").json
    assert answer["numResults"] == 0
    assert "404" in answer["error"]


def test_subscribing_renaming_moving_and_unsubscribing(phone, site):
    def edit(**parameters):
        assert phone.post("subscription/edit", **parameters).text == "OK"
        return folders(phone)

    address = site.publish("Harbour Log", [Item("Tides", "High water is at six.")])
    assert edit(ac="subscribe", s=f"feed/{address}", t="Log", a=f"{LABEL}Sea") == {"Log": ["Sea"]}
    assert edit(ac="edit", s="feed/1", t="${HOME}") == {"${HOME}": ["Sea"]}
    assert edit(ac="edit", s="feed/1", t="Log", a=f"{LABEL}港", r=f"{LABEL}Sea") == {"Log": ["港"]}
    # NetNewsWire moves a feed in two requests, and the removal may come second.
    assert edit(ac="edit", s="feed/1", r=f"{LABEL}Sea") == {"Log": ["港"]}
    assert edit(ac="edit", s="feed/1", r=f"{LABEL}港") == {"Log": []}
    assert edit(ac="unsubscribe", s=f"feed/{address}") == {}


@pytest.mark.parametrize("asked", [{"ac": "edit"}, {"ac": "drop", "s": "feed/1"}, {"ac": "edit", "s": "feed/99"}])
def test_a_bad_edit_changes_nothing(phone, news, asked):
    before = phone.feeds()
    assert phone.post("subscription/edit", t="New", **asked).status_code == 400
    assert phone.feeds() == before


def test_renaming_and_removing_a_folder_keeps_its_feeds(phone, news):
    assert phone.post("rename-tag", s=f"{LABEL}Coast/Local").status_code == 400
    phone.post("rename-tag", s=f"{LABEL}Coast/Local", dest=f"{LABEL}Sea")
    assert folders(phone) == {"Allotment": [], "Harbour Log": ["Sea"]}
    phone.post("disable-tag", s=f"{LABEL}Sea")
    assert folders(phone) == {"Allotment": [], "Harbour Log": []}


@pytest.mark.parametrize("content_type", ["text/xml", "application/x-www-form-urlencoded"])
def test_opml_is_the_whole_body(phone, site, content_type):
    opml = f'<opml><body><outline text="Sea"><outline text="Log" xmlUrl="{site.url}/log"/></outline></body></opml>'
    assert phone.client.post("/reader/api/0/subscription/import", data=opml, content_type=content_type).text == "OK"
    assert folders(phone) == {"Log": ["Sea"]}


def test_unread_counts(phone, news):
    phone.post("edit-tag", i=news["Chess"].id, a=READ)
    counts = phone.get("unread-count").json["unreadcounts"]
    expected = {ALL: 3, "feed/1": 2, "feed/2": 1, f"{LABEL}Coast/Local": 2}
    assert {count["id"]: count["count"] for count in counts} == expected
    assert {count["newestItemTimestampUsec"] for count in counts} == {phone.items()[0]["timestampUsec"]}


@pytest.mark.parametrize(
    ("written", "path"),
    [
        ("http://ada:s3cret@{host}/feed", "/feed"),
        ("http://{host}/feed?token=s3cret", "/feed?token=s3cret"),
        ("http://{host}/${{PRIVATE}}/feed", "/s3cret/feed"),
    ],
)
@pytest.mark.parametrize("link", ["", "<link>{own}</link>"])
def test_a_feeds_secret_is_never_given_out(app, phone, site, configure, monkeypatch, written, path, link):
    monkeypatch.setenv("PRIVATE", "s3cret")
    item = "<item><title>Members</title><link>/post</link><description>&lt;img src='/a.png'&gt;Hi.</description></item>"
    site.routes[path] = Reply(f'<rss version="2.0"><channel>{link.format(own=site.url + path)}{item}</channel></rss>')
    configure(feeds=[written.format(host=site.url.removeprefix("http://"))])
    refresh(app)
    [feed] = phone.feeds().values()
    assert phone.titles(s=f"feed/{feed['url']}") == ["Members"]
    answers = [phone.get(call) for call in ("subscription/list", "stream/contents", "unread-count")]
    assert "s3cret" not in "".join(answer.text for answer in [*answers, phone.client.get("/reader/atom/feed/1")])
