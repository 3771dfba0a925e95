"""An article's body from its web page. trafilatura chooses the parts, and this module keeps them whole."""

import re
import warnings
from dataclasses import dataclass
from html import escape
from typing import Any

from lxml import etree

from catchup.intake.failures import FetchFailed
from catchup.records import Body
from catchup.text.html import embed_link, first_image, image_source, nested_too_deeply, to_body
from catchup.text.urls import absolute

# Its downloader, which is never used here, warns of a missing SOCKS library.
with warnings.catch_warnings(action="ignore"):
    import trafilatura

Element = Any

# trafilatura flattens code and drops captions, frames and pictures with no file extension. So these cross it in
# disguise: as numbered pictures, or between private-use characters.
_STAND_IN = re.compile(r"/kept-(\d+)\.jpg$")
_CODE_BLOCK = re.compile("\U000f0000(\\d+)\U000f0001")
_CODE_STARTS, _CODE_ENDS = "\U000f0002", "\U000f0003"
_VIDEO_HOSTS = re.compile(r"youtube|vimeo|dailymotion|peertube|soundcloud|spotify|nicovideo|bilibili")
_TAGS = {"p": "p", "quote": "blockquote", "item": "li", "table": "table", "row": "tr", "del": "del", "code": "code"}
_STYLES = {"#b": "strong", "#i": "em", "#u": "u", "#t": "code", "#sub": "sub", "#sup": "sup"}


@dataclass(frozen=True, slots=True)
class Extract:
    body: Body
    image: str | None


def extract(page: bytes, url: str) -> Extract:
    if nested_too_deeply(page.decode("latin-1")):
        raise FetchFailed("The page's markup is nested too deeply.")
    tree = trafilatura.load_html(page)
    if tree is None:
        raise FetchFailed("The link does not lead to a web page.")
    base = absolute(tree.xpath("string(//base/@href)"), url) or url
    image = absolute(tree.xpath("string(//meta[@property='og:image']/@content)"), base)
    kept: list[str] = []
    _disguise_pictures(tree, kept)
    _disguise_code(tree, kept)
    for link in tree.iterfind(".//a[@href]"):
        link.set("href", absolute(link.get("href"), base) or "")
    found: Any = trafilatura.bare_extraction(
        tree,
        url=url,
        fast=True,
        include_comments=False,
        include_formatting=True,
        include_images=True,
        include_links=True,
    )
    if not found:
        raise FetchFailed("No article was found on the page.")
    html = "".join(
        _render(part, kept) for part in found.body if part.get("rend") != "h1" or part.getprevious() is not None
    )
    body = to_body(html.replace(_CODE_STARTS, "<code>").replace(_CODE_ENDS, "</code>"), base)
    return Extract(body, image or first_image(body.html))


def _disguise_pictures(tree: Element, kept: list[str]) -> None:
    for fallback in tree.xpath("//noscript[.//img]"):
        fallback.drop_tag()
    previous = None
    for element in tree.xpath("//img | //iframe"):
        source = image_source(dict(element.attrib))
        markup = source and source != previous and (_picture if element.tag == "img" else _video)(element, source)
        if not markup:
            element.drop_tree()
            continue
        previous, tail = source, element.tail
        element.clear()
        element.tag, element.tail = "img", tail
        element.set("src", f"https://kept.invalid/kept-{len(kept)}.jpg")
        kept.append(markup)


def _picture(image: Element, source: str) -> str:
    described = "".join(
        f' {name}="{escape(image.get(name))}"' for name in ("alt", "title", "width", "height") if image.get(name)
    )
    markup = f'<img src="{escape(source)}"{described}>'
    for caption in image.xpath("ancestor::figure[1]/figcaption")[:1]:
        markup = f"<figure>{markup}<figcaption>{escape(caption.text_content())}</figcaption></figure>"
        caption.drop_tree()
    return markup


def _video(frame: Element, source: str) -> str | None:
    link = embed_link(source)
    return f'<iframe src="{escape(link)}"></iframe>' if link and _VIDEO_HOSTS.search(link) else None


def _disguise_code(tree: Element, kept: list[str]) -> None:
    for block in tree.xpath("//pre[not(ancestor::pre)]"):
        for line_break in block.iter("br"):
            line_break.text = "\n"
        code, tail = block.text_content(), block.tail
        block.clear()
        block.tag, block.text, block.tail = "p", f"\U000f0000{len(kept)}\U000f0001 {code}", tail
        kept.append(f"<pre><code>{escape(code)}</code></pre>")
    for inline in tree.xpath("//code[not(ancestor::code)]"):
        text = inline.text_content()
        etree.strip_elements(inline, "*")
        inline.text = _CODE_STARTS + text + _CODE_ENDS
        inline.drop_tag()


def _render(element: Element, kept: list[str]) -> str:
    """One of trafilatura's elements, and the text after it, as HTML."""
    if element.tag == "graphic":
        stand_in = _STAND_IN.search(element.get("src", ""))
        markup = kept[int(stand_in[1])] if stand_in else ""
    else:
        inside = _text(element.text, kept) + "".join(_render(child, kept) for child in element)
        markup = _wrapped(element, inside)
    return markup + _text(element.tail, kept)


def _text(text: str | None, kept: list[str]) -> str:
    code = _CODE_BLOCK.search(text or "")
    return escape(code.string[: code.start()]) + kept[int(code[1])] if code else escape(text or "")


def _wrapped(element: Element, inside: str) -> str:
    style = element.get("rend", "")
    match element.tag:
        case "lb":
            return "<br>"
        case "ref":
            return f'<a href="{escape(element.get("target"))}">{inside}</a>' if element.get("target") else inside
        case "head":
            tag = style if re.fullmatch("h[2-6]", style) else "h2"
        case "hi":
            tag = _STYLES.get(style, "")
        case "list":
            tag = "ol" if style == "ol" else "ul"
        case "cell":
            tag = "th" if element.get("role") == "head" else "td"
        case other:
            tag = "" if inside.startswith(("<pre>", "<figure>")) and other == "p" else _TAGS.get(other, "div")
    return f"<{tag}>{inside}</{tag}>" if tag else inside
