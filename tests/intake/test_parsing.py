import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catchup.clock import iso
from catchup.intake.dates import parse_date
from catchup.intake.failures import FetchFailed, NotAFeed
from catchup.intake.parsing import parse_feed
from catchup.records import Enclosure
from catchup.text.compression import unpack, unpack_body
from tests.intake.support import PROSE, item, rss

URL = "https://harbour.test/feeds/all"
MEDIA = 'xmlns:media="http://search.yahoo.com/mrss/"'


def entries(document, url=URL):
    return parse_feed(document.encode() if isinstance(document, str) else document, url).entries


def atom(entry, attributes=""):
    return f'<feed xmlns="http://www.w3.org/2005/Atom" {MEDIA} {attributes}><entry>{entry}</entry></feed>'


def json_feed(*items):
    return json.dumps({"version": "https://jsonfeed.org/version/1.1", "title": "Log", "items": items})


@pytest.mark.parametrize(
    "document",
    [
        rss(item("Tides", "High at noon.")).replace("2.0", "0.91"),
        rss(item("Tides", "High at noon.")).removesuffix("</channel></rss>"),
        "<b>Warning</b>: cannot modify header\n" + rss(item("Tides", "High at noon.")),
        rss(item("Tides", "High at noon."), title="Nets & ropes\x0c"),
        rss(item("Tides", "&lt;p&gt;High at noon.&lt;/p&gt;")),
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"><channel/>'
        f"{item('Tides', 'High at noon.')}</rdf:RDF>",
        atom(
            '<title>Tides</title><link href="/tides"/><content type="xhtml"><div><p>High at noon.</p></div></content>'
        ),
        atom(
            '<title>Tides</title><link href="tides"/><summary>High at noon.</summary>',
            'xml:base="https://harbour.test/"',
        ),
        json_feed({"id": 1, "url": "/tides", "title": "Tides", "content_text": "High at noon."}),
    ],
)
def test_every_format_gives_the_same_entry(document):
    [entry] = entries(document)
    assert (entry.title, entry.url, unpack(entry.body.text)) == ("Tides", "https://harbour.test/tides", "High at noon.")


@pytest.mark.parametrize(
    ("label", "codec", "title"),
    [("Shift_JIS", "cp932", "①番の髙い波"), ("utf-16", "utf-16", "Причал"), ("iso-2022-jp", "iso-2022-jp", "港")],
)
def test_the_declared_encoding_is_used(label, codec, title):
    document = f'<?xml version="1.0" encoding="{label}"?>{rss(item(title, link="/1"))}'
    assert entries(document.encode(codec))[0].title == title


def test_an_emoji_written_as_two_halves_is_read():
    assert entries(rss("<item><title>Ahoy &#55357;&#56832; &#xD83D;</title></item>"))[0].title == "Ahoy 😀 \ufffd"


def test_the_charset_of_the_header_is_used():
    assert parse_feed(rss(item("Причал", link="/1")).encode("koi8-r"), URL, "koi8-r").entries[0].title == "Причал"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Why Vec<T> grows", "Why Vec<T> grows"),
        ("A <b>big</b><br/>tide", "A big tide"),
        ("1 < 2 and 3 > 2", "1 < 2 and 3 > 2"),
        ("Nets &amp;amp; ropes", "Nets & ropes"),
        ("AT&T &notices; it", "AT&T &notices; it"),
        ("<![CDATA[Two\n  lines]]>", "Two lines"),
    ],
)
def test_titles_are_plain_text(written, shown):
    assert entries(rss(item(written, link="/1")))[0].title == shown


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("Saw a seal today. It saw me too.", "Saw a seal today."),
        ("今日は港に行った。アザラシがいた。", "今日は港に行った。"),
        (PROSE[0], "The harbour board voted on Monday to replace the timber pier, which has carried…"),
        ('<img src="/seal.jpg">', "harbour.test"),
    ],
)
def test_an_untitled_post_gets_a_heading(text, heading):
    assert entries(rss(item("", text, link="/1")))[0].title == heading


def test_a_podcast_keeps_its_audio_and_is_no_teaser():
    files = '<enclosure url="/cover.jpg" type="image/jpeg"/><enclosure url="/1.mp3?k=2" type="binary/octet-stream"/>'
    [entry] = entries(rss(item("Episode", extra=files)))
    assert entry.enclosure == Enclosure("https://harbour.test/1.mp3?k=2", "audio/")
    assert (entry.image, entry.teaser) == ("https://harbour.test/cover.jpg", False)


def test_a_video_keeps_its_file_picture_and_description():
    group = """<media:group><media:content url="/1.mp4" type="video/mp4"/><media:thumbnail url="/1.jpg"/>
        <media:description>First line\nSecond line</media:description></media:group>"""
    [entry] = entries(atom(f"<title>Film</title>{group}"))
    assert (entry.enclosure.media_type, entry.image) == ("video/mp4", "https://harbour.test/1.jpg")
    assert unpack(entry.body.text) == "First line\nSecond line"


@pytest.mark.parametrize(
    ("entry", "url"),
    [
        ("<id>tag:harbour.test,2026:1</id>", None),
        ("<id>1234</id>", None),
        ('<link href="javascript:alert(1)"/>', None),
        ('<link href="/1?utm_source=feed&amp;page=2#top"/>', "https://harbour.test/1?page=2#top"),
        ('<link rel="replies" href="/talk"/><link href="/1"/><link href="/fr/1"/>', "https://harbour.test/1"),
    ],
)
def test_links(entry, url):
    assert entries(atom(f"<title>Tides</title>{entry}"))[0].url == url


def test_no_link_carries_a_secret_of_the_feed():
    document = rss(item("One", '<a href="#x">x</a>', link="1?t=s3cret&p=1"), item("Two", link="#two"))
    found = entries(document, "https://ada:hunter2@harbour.test/feed?token=s3cret")
    assert [entry.url for entry in found] == ["https://harbour.test/1?p=1", "https://harbour.test/feed#two"]
    assert "s3cret" not in unpack_body(found[0].body.html, found[0].body.text).html


@pytest.mark.parametrize(
    ("text", "teaser"),
    [
        (PROSE[0], True),
        (" ".join(PROSE * 4), False),
        (" ".join(PROSE * 4) + " Then […]", True),
        (" ".join(PROSE * 4) + '<p><a href="/1">Continue reading</a></p>', True),
    ],
)
def test_teasers_are_recognised(text, teaser):
    assert entries(rss(item("Pier", text)))[0].teaser == teaser


@pytest.mark.parametrize(
    "written",
    [
        "2026-03-10T15:00:00Z",
        "2026-03-10T15:00",
        "2026/3/10 15:00:00",
        "2026-03-11 00:00:00 +0900",
        "10.03.2026 15:00",
        "Wed, 11 Mar 2026 01:00:00 AEST",
        "Tue, 10 Mar 2026 16:00:00 BST",
        "Tue, 10 Mar 2026 3:00 PM GMT",
        "Tue, 10 Mar 2026 15:00:00 0000",
        "Tue, 10 Mar 2026 20:30:00 +5:30",
        "Tue Mar 10 2026 16:00:00 GMT+0100 (CET)",
        "Wed Mar 11 00:00:00 JST 2026",
        "mar., 10 mars 2026 16:00:00 +0100",
        "Вт, 10 мар 2026 18:00:00 MSK",
        "2026年3月10日 15:00",
    ],
)
def test_dates(written):
    assert iso(parse_date(written, loosely=True)) == "2026-03-10T15:00:00Z"


@pytest.mark.parametrize(
    "written", ["", "yesterday", "0001-01-01T00:00:00+01:00", "Thu, 01 Jan 1970 00:00:00 GMT", "30 Nov -0001 00:00:00"]
)
def test_what_is_no_date(written):
    assert parse_date(written, loosely=True) is None


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b" ", "empty"),
        (b"<!DOCTYPE html><html><body><p>Back soon</p></body></html>", "web page"),
        (__file__.encode(), "does not give a feed"),
        (b'{"error": "no"}', "not a JSON Feed"),
        (b'{"items": ' + b"[" * 100_000, "nested too deeply"),
    ],
    ids=["empty", "page", "path", "json", "deep json"],
)
def test_what_is_no_feed(body, cause):
    with pytest.raises(NotAFeed, match=cause):
        parse_feed(body, URL)


@pytest.mark.parametrize("codec", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "entities", [f'\n<!ENTITY a "{"x" * 5000}">', '<!ENTITY b "xx"><!ENTITY a "&b;&b;">'], ids=["large", "nested"]
)
def test_entity_bombs_are_refused(entities, codec):
    with pytest.raises(FetchFailed, match="entities"):
        entries(f"<!DOCTYPE rss [{entities}\n]>\n{rss(title='&a;' * 500)}".encode(codec))


def test_a_harmless_entity_is_read():
    assert parse_feed(f'<!DOCTYPE rss [\n<!ENTITY a "Log">\n]>\n{rss(title="&a;")}'.encode(), URL).title == "Log"


AWKWARD = st.sampled_from(["\ud800", "\x00", "http://[", "//", "http://a:b/", "http://a b/", "<p>", "9999-12-31", " "])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | AWKWARD,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["url", "name", "mime_type"]), inner),
    max_leaves=4,
)
KEYS = "id url external_url title content_html content_text summary image date_published author authors attachments"


@given(st.lists(st.dictionaries(st.sampled_from(KEYS.split()), VALUES) | VALUES, max_size=3))
def test_any_json_feed_gives_entries_that_can_be_stored(items):
    for entry in entries(json_feed(*items)):
        assert entry.title.encode().strip()
        assert entry.url is None or entry.url.encode().lower().startswith(b"http")


@given(st.integers(0, 200), st.binary(max_size=3))
def test_a_damaged_json_feed_is_read_or_refused(position, noise):
    document = json_feed({"id": "1", "url": "/1", "title": "Tides", "content_html": "<p>Noon</p>"}).encode()
    with suppress(NotAFeed):
        assert len(entries(document[:position] + noise + document[position + 1 :])) <= 1


def test_a_feed_on_one_line_is_not_read_in_an_encoding_that_an_article_mentions():
    quoted = '<![CDATA[<pre>&lt;?xml encoding="koi8-r"?></pre>]]>'
    channel = f"<channel><item><title>Café</title><description>{quoted}</description></item></channel>"
    assert entries(f'<?xml version="1.0"?><rss version="2.0">{channel}</rss>')[0].title == "Café"
