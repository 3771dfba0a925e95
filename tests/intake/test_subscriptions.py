from concurrent.futures import ThreadPoolExecutor

import pytest

from catchup.app import App, subscriptions
from catchup.errors import BadInput
from catchup.intake.opml import read_opml
from tests.intake.support import HTML, item, only_feed, poll, redirect, rss, titles
from tests.support.site import Reply

OPML = """<?xml version="1.0" encoding="UTF-8"?>
<opml version="2.0"><body>
  <outline text="Coast"><outline text="Café">
    <outline text="Nets &amp; ropes" xmlUrl="https://a.test/feed?x=1&amp;copy=2"/>
  </outline></outline>
  <outline text="Tides" xmlUrl="https://b.test/feed"/>
</body></opml>"""


def listed(app):
    return [(feed.title, feed.folder, feed.url) for feed in subscriptions.listing(app)]


@pytest.mark.parametrize(
    ("head", "path"),
    [
        ('<link rel="alternate" type="application/rss+xml" href="/talk" title="Comments">'
         '<link rel="alternate" type="application/atom+xml" href="news?a=1&amp;b=2">', "/blog/news?a=1&b=2"),
        ('<link rel="alternate" type="application/rss+xml" href="/broken"><a href="/all.rss">RSS</a>', "/all.rss"),
        ("", "/blog/index.xml"),
        ("", "/feed"),
    ],
)  # fmt: skip
def test_add_finds_the_feed_of_a_site(head, path, app, site, catchup):
    site.routes["/blog/"] = Reply(f"<html><head>{head}</head></html>", headers=HTML)
    site.routes[path] = site.routes["/talk"] = Reply(rss(item("Tides")))
    for _ in range(2):
        assert catchup("add", f"{site.url.removeprefix('http://')}/blog/", "--folder", "Coast").exit_code == 0
    assert listed(app) == [("Harbour Log", "Coast", site.url + path)]
    assert len(app.settings.feeds) == 1


def test_add_changes_nothing_when_there_is_no_feed(app, site, catchup):
    site.routes["/"] = Reply("<html></html>", headers=HTML)
    missing, nonsense = catchup("add", site.url), catchup("add", "not an address")
    assert (missing.exit_code, nonsense.exit_code, listed(app)) == (1, 2, [])
    assert "No feed was found" in missing.stderr


def test_add_knows_a_feed_by_an_address_that_redirects_to_it(app, site, serve):
    serve(item("Tides"))
    site.routes["/old"] = redirect(301, "/feed")
    assert subscriptions.add(app, f"{site.url}/old").id == only_feed(app).id


def test_secrets_stay_out_of_the_file_and_the_export(app, site, home):
    site.routes["/feed?token=s3cret"] = Reply(rss(item("Tides")))
    subscriptions.add(app, site.url.replace("//", "//ada:hunter2@") + "/feed?token=s3cret")
    shown = home.settings_file.read_text() + subscriptions.export_opml(app) + only_feed(app).url
    assert "s3cret" not in shown
    assert "hunter2" not in shown
    assert poll(app).new == 1


def test_an_import_cannot_name_the_owners_variables(app, monkeypatch):
    monkeypatch.setenv("MY_KEY", "s3cret")
    subscriptions.import_opml(app, b'<outline text="$${MY_KEY} ${UNSET}" xmlUrl="https://a.test/${MY_KEY}"/>')
    assert (only_feed(app).title, only_feed(app).address) == ("$${MY_KEY} ${UNSET}", "https://a.test/${MY_KEY}")


def test_removing_hides_all_but_the_starred_and_destroys_nothing(app, site, serve, catchup):
    serve(item("Plain"), item("Starred"))
    poll(app)
    app.store.marks.set([1], starred=True)
    assert catchup("remove", "harbour log").exit_code == 0
    assert (listed(app), titles(app)) == ([], ["Starred"])
    assert catchup("remove", f"{site.url}/feed").exit_code == 2
    catchup("add", f"{site.url}/feed")
    assert (poll(app).new, titles(app)) == (0, ["Plain", "Starred"])


def test_a_feed_listed_twice_is_one_and_is_removed_whole(app, configure, catchup):
    configure(feeds=["https://a.test/feed", "feed://A.test:443/feed#top", "b.test"])
    assert len(listed(app)) == 2
    catchup("remove", "a.test/feed")
    assert [feed.url for feed in app.settings.feeds] == ["https://b.test"]


def test_editing_a_feed_and_renaming_its_folder(app, configure):
    configure(feeds=["https://a.test/feed"])
    [feed] = subscriptions.listing(app)
    subscriptions.edit(app, feed.id, title="1.10", folder="Old", full_text="always", url="https://b.test/feed")
    subscriptions.rename_folder(app, "Old", "null")
    assert (listed(app), only_feed(app).id) == ([("1.10", "null", "https://b.test/feed")], feed.id)
    with pytest.raises(BadInput, match="full_text"):
        subscriptions.edit(app, feed.id, full_text="sometimes")
    subscriptions.edit(app, feed.id, title="", full_text=None)
    subscriptions.rename_folder(app, "null", None)
    assert app.settings_file.written("feeds") == ["https://b.test/feed"]


def test_edits_at_the_same_time_lose_nothing(app, home):
    def subscribe(number):
        with App(home) as own:
            subscriptions.import_opml(own, f'<outline xmlUrl="https://a.test/{number}"/>'.encode())

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(subscribe, range(8)))
    assert len(listed(app)) == 8


@pytest.mark.parametrize(
    "data",
    [
        OPML.encode(),
        OPML.replace("\n", "\r\n").encode("utf-8-sig"),
        OPML.replace("UTF-8", "UTF-16").encode("utf-16"),
        OPML.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
        OPML.replace("&amp;", "&").replace("xmlUrl", "xmlurl").removesuffix("</body></opml>").encode(),
        OPML.replace('"', "'").replace("/>", "></outline>").encode(),
        OPML.replace('copy=2"/>', 'copy=2" description="The "best" <b>nets</b>"/>').encode(),
        OPML.replace("<body>", '<body><!-- <outline xmlUrl="https://c.test/"/> -->').encode(),
    ],
    ids=["clean", "bom", "utf-16", "latin-1", "bare ampersand", "single quotes", "unescaped markup", "comment"],
)
def test_opml_as_readers_export_it(data):
    outlines, skipped = read_opml(data)
    assert [(outline.title, outline.folder, outline.url) for outline in outlines] == [
        ("Nets & ropes", "Coast / Café", "https://a.test/feed?x=1&copy=2"),
        ("Tides", None, "https://b.test/feed"),
    ]
    assert skipped == []


def test_import_names_what_it_skips_and_an_export_imports_as_it_was(app, catchup, tmp_path):
    odd = '<outline text="Script" xmlUrl="file:///feed.sh"/><outline text="Bookmark" htmlUrl="https://c.test/"/>'
    file = tmp_path / "feeds.opml"
    file.write_bytes(OPML.replace("</body>", f"{odd}</body>").encode())
    result = catchup("import", file)
    assert ("Script" in result.stderr, "Bookmark" in result.stderr, result.stdout) == (True, True, "Added 2 feeds.\n")
    exported = catchup("export").stdout_bytes
    assert set(read_opml(exported)[0]) == set(read_opml(OPML.encode())[0])
    assert subscriptions.import_opml(app, exported).already == 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"<html></html>", "not an OPML file"), (b"<outline>" * 100, "nested"), (b" " * 10_000_001, "10 MB")],
    ids=["html", "deep", "large"],
)
def test_opml_that_is_refused(data, cause):
    with pytest.raises(BadInput, match=cause):
        read_opml(data)
