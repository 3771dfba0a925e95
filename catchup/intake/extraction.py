"""An article's body from its web page. trafilatura chooses the parts, and this module keeps them whole."""

import re
import warnings
from dataclasses import dataclass
from html import escape
from itertools import islice
from typing import Any

from lxml import etree

from catchup.intake.failures import FetchFailed
from catchup.records import Body
from catchup.text.html import embed_link, first_image, image_source, to_body
from catchup.text.urls import absolute

# Its downloader, which is never used here, warns of a missing SOCKS library.
with warnings.catch_warnings(action="ignore"):
    import trafilatura

Element = Any

CAPTION_REACH = 4  # elements above the picture
LONGEST_CAPTION = 700

# trafilatura flattens code and drops captions, frames and pictures with no file extension. So these cross it in
# disguise: as numbered pictures, or between private-use characters.
_STAND_IN = re.compile(r"/kept-(\d+)\.jpg$")
_CODE_BLOCK = re.compile("\U000f0000(\\d+)\U000f0001")
_CODE_STARTS, _CODE_ENDS = "\U000f0002", "\U000f0003"
_VIDEO_HOSTS = re.compile(r"youtube|vimeo|dailymotion|peertube|soundcloud|spotify|nicovideo|bilibili")
_TAGS = {"p": "p", "quote": "blockquote", "item": "li", "table": "table", "row": "tr", "del": "del", "code": "code"}
_OPTIONS: dict[str, Any] = {
    "include_comments": False,
    "include_formatting": True,
    "include_images": True,
    "include_links": True,
}
_STYLES = {"#b": "strong", "#i": "em", "#u": "u", "#t": "code", "#sub": "sub", "#sup": "sup"}


@dataclass(frozen=True, slots=True)
class Extract:
    body: Body
    image: str | None


def extract(page: bytes, url: str, *, thorough: bool = False) -> Extract:
    """A thorough extraction misses less of an odd page, and takes in more that is not the article."""
    tree = _parse(page)
    base = absolute(tree.xpath("string(//base/@href)"), url) or url
    image = absolute(tree.xpath("string(//meta[@property='og:image']/@content)"), base)
    kept: list[str] = []
    _disguise_pictures(tree, kept)
    _disguise_code(tree, kept)
    for link in tree.iterfind(".//a[@href]"):
        link.set("href", absolute(link.get("href"), base) or "")
    found: Any = trafilatura.bare_extraction(tree, url=url, fast=not thorough, **_OPTIONS)
    html = "".join(_render(part, kept) for part in _article_parts(found.body)) if found else ""
    body = to_body(html.replace(_CODE_STARTS, "<code>").replace(_CODE_ENDS, "</code>"), base)
    return Extract(body, image or first_image(body.html))


def _parse(page: bytes) -> Element:
    if (tree := trafilatura.load_html(page)) is None:
        raise FetchFailed("The link does not lead to a web page.")
    return tree


def _article_parts(body: Element) -> list[Element]:
    """Without the headline, which is shown already, and the links to other articles that trail the last paragraph."""
    parts = list(body)
    while len(parts) > 1 and _is_signpost(parts[-1]):
        parts.pop()
    opening = [part for part in parts if part.tag != "graphic"][:1]
    return [part for part in parts if not (part in opening and part.get("rend") == "h1")]


def _is_signpost(part: Element) -> bool:
    unlinked = "".join(part.xpath(".//text()[not(ancestor::ref)]")).strip()
    is_linked = part.find(".//ref") is not None and not unlinked
    return (is_linked or part.tag == "head") and not (part.tail or "").strip()


def _disguise_pictures(tree: Element, kept: list[str]) -> None:
    for fallback in tree.xpath("//noscript[.//img][not(normalize-space())]"):
        fallback.drop_tag()
    previous, pictures = None, []
    for element in tree.xpath("//img | //iframe"):
        source = image_source(dict(element.attrib))
        if source and source != previous:
            previous = source
            pictures.append((element, source))
        else:
            element.drop_tree()
    for element, source in pictures:
        markup, tail = (_picture if element.tag == "img" else _video)(element, source), element.tail
        element.clear()
        element.tag, element.tail = "img", tail
        element.set("src", f"https://kept.invalid/kept-{len(kept)}.jpg")
        kept.append(markup)


def _picture(image: Element, source: str) -> str:
    described = "".join(
        f' {name}="{escape(image.get(name))}"' for name in ("alt", "title", "width", "height") if image.get(name)
    )
    markup = f'<img src="{escape(source)}"{described}>'
    if (caption := _caption_of(image)) is not None:
        markup = f"<figure>{markup}<figcaption>{escape(caption.text_content().strip())}</figcaption></figure>"
        caption.drop_tree()
    return markup


def _caption_of(image: Element) -> Element | None:
    """The caption in the nearest wrapper that holds this picture and no other."""
    for wrapper in islice(image.iterancestors(), CAPTION_REACH):
        if len(list(islice(wrapper.iter("img"), 2))) > 1 or wrapper.tag in ("article", "main", "body"):
            break
        for caption in wrapper.xpath(
            ".//*[self::figcaption or contains(@class, 'aption')][not(.//img)][not(self::img)]"
        ):
            if 0 < len(caption.text_content().strip()) <= LONGEST_CAPTION:
                return caption
    return None


def _video(frame: Element, source: str) -> str:
    link = embed_link(source)
    return f'<iframe src="{escape(link)}"></iframe>' if link and _VIDEO_HOSTS.search(link) else ""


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
    return f"<{tag}>{inside}</{tag}>" if tag and (inside.strip() or element.tag == "cell") else inside
