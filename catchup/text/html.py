"""HTML from feeds and pages: made safe to show, and turned into plain text."""

import re
from html import escape, unescape

import nh3

from catchup.records import Body
from catchup.text.plain import printable
from catchup.text.urls import absolute, has_trackers, without_trackers

MAX_NESTING = 1000

_BLOCKS = """p div section article aside header footer blockquote pre h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table caption
    tr figure figcaption details summary hr br""".split()  # noqa: SIM905
_INLINE = """a abbr b bdi cite code del dfn em i img ins kbd mark q rp rt ruby s samp small strong sub sup u var thead
    tbody tfoot td th audio video source""".split()  # noqa: SIM905
_ATTRIBUTES = {
    "*": {"dir"},
    "a": {"href", "title"},
    "abbr": {"title"},
    "img": {"src", "alt", "title", "width", "height"},
    "ol": {"start"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
    "audio": {"src"},
    "video": {"src"},
    "source": {"src", "type"},
}
_PLAYER = {"controls": "", "preload": "none"}
_SET_ATTRIBUTES = {"img": {"loading": "lazy"}, "audio": _PLAYER, "video": _PLAYER}
_TAGS = {*_BLOCKS, *_INLINE}
_UNSEEN = {"script", "style", "title", "iframe", "svg", "template", "select", "textarea", "button", "annotation"}

_EMBEDDED = re.compile(r"""<(img|iframe)\b((?:[^<>"']++|"[^"]*+"|'[^']*+'){0,200}+)>""", re.I)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)\s*+=\s*+(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original", "data-lazy", "data-url", "data-srcset", "src", "srcset")
_NOT_A_PICTURE = re.compile(
    r"^data:|/(?:blank|spacer|pixel|transparent|1x1|placeholder)\.(?:gif|png|svg)|feedburner\.com/~|feedsportal\.com/"
    r"|//(?:stats|pixel)\.(?:wp|wordpress|quantserve)\.com/|medium\.com/_/stat|doubleclick\.net/|google-analytics\.com/"
)
_PIXEL_STYLE = re.compile(r"(?<![\w-])(?:width|height)\s*:\s*[01](?:px)?\s*(?:;|!|$)|display\s*:\s*none")
_NESTING_TAG = re.compile(
    r"<(/?)(?!(?:p|li|d[dt]|t[rdh]|br|hr|wbr|img|input|option|source|col|meta|link)\b)[a-z][^<>]*+(?<!/)>", re.I
)
_TAG = re.compile(r"""</?[a-zA-Z](?:[^<>"]++|"[^"<>]*+")*+>""")
_TAG_NAME = re.compile(r"</?(\w*)[^>]*>")
_BREAKS = dict.fromkeys(_BLOCKS, "\n")
_PREFORMATTED = re.compile(r"<pre\b.*?</pre>", re.S)
_ASIDES = re.compile(r"<(figcaption|rt|rp)\b.*?</\1>", re.S)


def to_body(html: str, base: str) -> Body:
    safe = sanitise(html, base)
    return Body(safe, to_text(safe))


def sanitise(html: str, base: str) -> str:
    """Safe HTML, with absolute links and no trackers. Markup nested past the limit keeps only its words."""
    html = printable(html)
    if _nested_too_deeply(html):
        html = from_plain(unescape(_TAG.sub(" ", html)))
    return nh3.clean(
        _EMBEDDED.sub(_rewrite_embedded, html),
        tags=_TAGS,
        clean_content_tags=_UNSEEN,
        attributes=_ATTRIBUTES,
        set_tag_attribute_values=_SET_ATTRIBUTES,
        url_schemes={"http", "https", "mailto"},
        url_relative=("rewrite_with_base", base),
        attribute_filter=_untracked if has_trackers(html) else None,
    ).strip()


def to_text(sanitised: str) -> str:
    """One paragraph a line. Captions and ruby readings are left out, unless they are all there is."""
    if "<pre" in sanitised:
        sanitised = _PREFORMATTED.sub(lambda code: code[0].replace("\n", "<br>"), sanitised)
    flowing = sanitised.replace("\n", " ").replace("</td>", " ").replace("</th>", " ")
    return _lines(_ASIDES.sub("", flowing)) or _lines(flowing)


def from_plain(text: str) -> str:
    return "".join(f"<p>{escape(line, quote=False)}</p>" for line in text.splitlines() if line.strip())


def first_image(sanitised: str) -> str | None:
    """The first picture that is not an icon."""
    for tag in re.finditer(r"<img ([^>]*)>", sanitised):
        image = _attributes(tag[1])
        if not re.fullmatch(r"\d\d?", image.get("width", "")) and "emoji" not in image.get("src", "emoji"):
            return absolute(image["src"], "")
    return None


def image_source(attributes: dict[str, str]) -> str | None:
    """Where a picture really is, lazily loaded or not. None for a placeholder or a tracking pixel."""
    tiny = {attributes.get("width"), attributes.get("height")} & {"0", "1", "0px", "1px"}
    for name in _LAZY_SOURCES:
        source = attributes.get(name, "").strip()
        if name.endswith("srcset") and source:
            source = re.split(r",\s+", source)[-1].split()[0]
        hidden = name.startswith("src") and (tiny or _PIXEL_STYLE.search(attributes.get("style", "")))
        if source and not hidden and not _NOT_A_PICTURE.search(source):
            return source
    return None


def embed_link(source: str | None) -> str | None:
    """What to link to in place of a frame, which would let another site watch the reader."""
    url = absolute(source, "https:")
    return url and re.sub(r"youtube(?:-nocookie)?\.com/embed/([\w-]{11})(?:\?.*)?$", r"youtube.com/watch?v=\1", url)


def _nested_too_deeply(html: str) -> bool:
    """HTML parsers take time that grows with the square of the depth."""
    if html.count("<") <= MAX_NESTING:
        return False
    depth = 0
    for closing in _NESTING_TAG.findall(html):
        depth = max(0, depth - 1) if closing else depth + 1
        if depth > MAX_NESTING:
            return True
    return False


def _lines(html: str) -> str:
    parts = _TAG_NAME.split(html)
    parts[1::2] = [_BREAKS.get(name, "") for name in parts[1::2]]
    text = unescape("".join(parts))
    lines = (line.strip() for line in text.replace("\u200b", "").split("\n"))
    # Most lines need no tidying, and splitting them into words is the slow part.
    tidy = (line if line.isprintable() and "  " not in line else " ".join(line.split()) for line in lines)
    return "\n".join(filter(None, tidy))


def _attributes(markup: str) -> dict[str, str]:
    return {name.lower(): unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(markup)}


def _rewrite_embedded(tag: re.Match[str]) -> str:
    attributes = _attributes(tag[2])
    source = image_source(attributes)
    if tag[1].lower() == "iframe":
        link = escape(embed_link(source) or "")
        return f'<p><a href="{link}">{link}</a></p>{tag[0]}' if link else tag[0]
    # Of two attributes with one name, the first counts.
    return f'<img src="{escape(source)}" {tag[2]}>' if source else ""


def _untracked(tag: str, attribute: str, value: str) -> str:
    return without_trackers(value) if attribute in ("href", "src") else value
