import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from catchup.text.html import sanitise, to_body
from catchup.text.urls import masked, typed_address

BASE = "https://harbour.test/posts/1"
PIECES = st.sampled_from(
    [
        *("<script>", "</script>", "<style>", "<svg>", "<math>", "<noscript>", "<form>", "<table>", "<p>", "</p>"),
        *("<a ", "<img ", "<iframe ", "<video ", "<object ", "<base ", "</iframe>", "<!--", "-->", ">", '"', "'", " "),
        *("href=", "src=", "data-src=", "srcset=", "onerror=", "style=", "title=", "id=", "alert(1)", "&lt;", "\x00"),
        *("javascript:", "java\tscript:", "&#106;avascript:", "data:text/html,", "//other.test/", "?utm_source=x"),
    ]
)
SOUP = st.lists(PIECES, max_size=25).map("".join)
HALF_FORMED = st.builds(
    '<{} {}="{}">{}'.format,
    st.sampled_from(["a", "img", "iframe", "video"]),
    st.sampled_from(["href", "src", "data-src", "onload"]),
    SOUP,
    SOUP,
)


@given(SOUP | HALF_FORMED)
def test_nothing_active_survives(html):
    for element in lxml.html.fragment_fromstring(sanitise(html, BASE), create_parent="div").iter():
        assert element.tag not in ("script", "style", "svg", "math", "iframe", "object", "form", "base")
        assert not [name for name in element.attrib if name.startswith("on") or name in ("style", "id", "srcset")]
        for address in filter(None, (element.get("href"), element.get("src"))):
            assert address.startswith(("http://", "https://"))


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1))
def test_escaped_text_comes_back_as_it_was(text):
    assert to_body(f"<p>{text.replace('&', '&amp;').replace('<', '&lt;')}</p>", BASE).text == text


@pytest.mark.parametrize(
    "pixel",
    [
        '<img src="/t.gif" width="1" height="1">',
        "<IMG SRC=/t.gif HEIGHT=0>",
        '<img src="/t.gif" style="width:1px">',
        '<img src="https://feeds.feedburner.com/~r/log/~4/x">',
    ],
)
def test_tracking_pixels_are_removed(pixel):
    assert sanitise(f"<p>Noon{pixel}</p>", BASE) == "<p>Noon</p>"


def test_links_are_absolute_and_untracked_and_frames_become_links():
    html = sanitise(
        '<a href="../map?utm_medium=rss&amp;z=3&fbclid=1">map</a><img src="data:," data-src="pier.jpg">'
        '<iframe src="https://www.youtube.com/embed/abcdefghijk?rel=0">No frames</iframe>',
        BASE,
    )
    assert [link for _, _, link, _ in lxml.html.iterlinks(html)] == [
        "https://harbour.test/map?z=3",
        "https://harbour.test/posts/pier.jpg",
        "https://www.youtube.com/watch?v=abcdefghijk",
    ]


def test_text_has_one_paragraph_a_line():
    html = """<h2>Tides</h2><p>High\n at&nbsp;<b>no</b>on.<br>Low at six.</p>
        <figure><figcaption>Pier</figcaption></figure>
        <table><tr><td>May</td><td>4 m</td></tr></table>
        <pre>a\nb</pre><ruby>港<rt>みなと</rt></ruby><style>p {}</style>"""
    assert to_body(html, BASE).text == "Tides\nHigh at noon.\nLow at six.\nMay 4 m\na\nb\n港"


def test_markup_nested_past_the_limit_keeps_its_words():
    assert sanitise("<div>" * 200_000 + "Noon", BASE).split() == ["<p>", "Noon</p>"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" harbour.test/feed ", "https://harbour.test/feed"),
        ("feed://harbour.test/feed", "https://harbour.test/feed"),
        ("feed:http://harbour.test/feed", "http://harbour.test/feed"),
        ("<HTTPS://harbour.test/Feed>", "https://harbour.test/Feed"),
        ("localhost:8080/feed", "http://localhost:8080/feed"),
        ("rss:1200/feed", "http://rss:1200/feed"),
    ],
)
def test_addresses_as_people_type_them(typed, meant):
    assert typed_address(typed) == meant


@pytest.mark.parametrize("typed", ["", "tides", "file:///feed.xml", "ftp://a.test/", "http://", "http://a.test:x/"])
def test_what_is_no_address(typed):
    with pytest.raises(ValueError, match="address"):
        typed_address(typed)


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://ada:p@ss@a.test/feed?api_key=0123456789abc", "https://ada:***@a.test/feed?api_key=***"),
        ("https://t0ken@a.test/feed?auth=x&feed_token=y", "https://***@a.test/feed?auth=***&feed_token=***"),
        ("https://a.test:8443/@ada?author=ada&key=tides&feed=rss2", None),
    ],
)
def test_secrets_are_masked(url, shown):
    assert masked(url) == (shown or url)
