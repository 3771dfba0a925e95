"""Where a request goes. A plain one needs no model to tell that, and is cheaper and safer without the loop."""

import re
from dataclasses import dataclass, field
from typing import Any

from catchup.text.terms import length_in_words

ANSWER, ASSISTANT, BLOG, DIGEST = "answer", "assistant", "blog", "digest"
KEYWORDS = 5  # a request of so few words is something to look up


@dataclass(frozen=True)
class Route:
    workflow: str
    request: str
    tool: str = ""  # the one call that the request spells out
    arguments: dict[str, Any] = field(default_factory=dict)


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_COURTESY = _pattern(
    r"^(?:(?:please|ok(?:ay)?|now|hey|hi|thanks)\b[ ,.!]*|(?:can|could|would|will) you |i(?:['’]d like| want) you to )+"
    r"|[ ,]+(?:please|for me|thanks)\W*$"
)
_ACTS = r"subscribe|mute|remember|publish|send|deliver|e-?mail|write|draft|make|follow"
_SECOND_STEP = _pattern(
    rf"(?:\band|[,;.?]) +(?:then\b|(?:also )?(?:{_ACTS}) (?:it|them|that|this|to|an?|the|me|my)\b|(?:subscribe|mute)\b)"
    r"|\bthen (?:\w+ ){2}|してから|[しい]て、|その後で"
)
_NEXT_STEP = _pattern(rf"(?:,? and|[,;.?]) +(?:then,? +(?:also )?|(?:also )?(?=(?:{_ACTS})\b))")
_PIECE = r"(?:an? |the )?(?:[\w-]+,? ){0,3}?(?:blog|post|article|briefing|piece)"
_POST = _pattern(
    rf"(?:write|draft|compose)(?: me)?(?: up)? (?:about |on |{_PIECE}\b)|(?:make|create)(?: me)? {_PIECE} (?:about|on) "
    r"|.+(?:記事|ブログ|投稿)を(?:書い|作っ|作成)"
)
_DIGEST = _pattern(
    r"(?:(?:make|create|prepare|write|give|show|build)(?: me)? )?(?:an? |the |my )?(?:(?:new|today['’]s|daily|news) )*"
    r"digest(?: now| for today)?\W*$|(?:今日の)?ダイジェスト(?:を(?:作|見せ).*)?$"
)
_CALLS = {
    "remember": (
        _pattern(r"remember(?! (?:when|what|who|how|the time)\b)(?: that| to| this)?[:, ] *(?P<text>.+?)\.?"),
        _pattern(r"from now on,? (?P<text>.+?)\.?"),
        _pattern(r"覚えて(?:おいて)?(?:ください)?[:：、 ] *(?P<text>.+?)。?"),
        _pattern(r"(?P<text>.+?)(?:ことを|と|を|って)?、?覚えて(?:おいて)?(?:ください)?。?"),
    ),
    "subscribe": (
        _pattern(r"(?:subscribe(?: me)?(?: to)?|follow|add)(?: the)?(?: feed)? (?P<url>\S+[.:]\S*[^\s.?])[.?]?"),
        _pattern(r"(?P<url>[!-~]+) ?を購読.*"),
    ),
    "mute": (
        _pattern(r"mute (?!(?:it|that|this|them)\W*$)"
                 r"(?:(?:all |any )?(?:articles|news|stories|everything|anything) (?:about|on) )?"
                 r"[\"“']?(?P<word>(?:[^\s\"“”]+ ){0,2}[^\s\"“”]+?)[\"”']?[.?]?"),
        _pattern(r"「?(?P<word>[^「」]+?)」?をミュート.*"),
    ),
    "publish": (
        _pattern(r"publish (?:post #?(?P<post_id>\d{1,15})|it|that|(?:the|this|that|my)(?: last| latest)? post)\W*"),
        _pattern(r"(?:それ|この記事|その記事)を公開.*"),
    ),
    "deliver": (
        _pattern(r"(?:send|deliver|e-?mail)(?: me)? (?:(?:the|my|today['’]s)(?: last| latest)? )?digest(?: to me)?\W*"),
        _pattern(r"ダイジェストを(?:送|配信).*"),
    ),
}  # fmt: skip
_QUESTION_WORD = _pattern(
    r"(?:and |but |so )?(?:who|what|when|where|why|how|which|is|are|was|were|do|does|did|has|have|had|any|anything"
    r"|tell me|explain|summari[sz]e|catch me up)\b"
)
_QUESTION = _pattern(rf"{_QUESTION_WORD.pattern}|.*(?:[?？]|教えて(?:ください)?。?|か。?)$")
_ORDER = _pattern(rf"(?:{_ACTS}|check|verify|find|compare|read|look|search)\b")


def route(text: str, *, model: bool, outside_tools: bool) -> Route:
    """With tools from outside, any question might be one for them, so the model decides."""
    plain = _COURTESY.sub("", text).strip() or text
    if spelled_out(text):
        return Route(ASSISTANT, text)
    way = _plain_route(plain)
    if way.tool == "remember":
        return way
    if model and _SECOND_STEP.search(_orders(plain)):
        return Route(ASSISTANT, text)
    asks = not _ORDER.match(plain) and (_QUESTION.match(plain) or length_in_words(plain) <= KEYWORDS)
    return Route(ASSISTANT, text) if way.workflow == ANSWER and model and (outside_tools or not asks) else way


def spelled_out(text: str) -> list[tuple[str, dict[str, Any]]]:
    """The calls for a request of several steps, if a later step is plain. Small models forget all but the first."""
    plain = _COURTESY.sub("", text).strip()
    ways = [_plain_route(step) for step in _NEXT_STEP.split(plain)] if _orders(plain) else []
    if all(way.workflow == ANSWER for way in ways[1:]):
        return []
    return [_as_call(way) for way in ways]


def _plain_route(plain: str) -> Route:
    for tool, patterns in _CALLS.items():
        if found := next(filter(None, (pattern.fullmatch(plain) for pattern in patterns)), None):
            return Route(ASSISTANT, plain, tool, {name: given for name, given in found.groupdict().items() if given})
    if _DIGEST.match(plain):
        return Route(DIGEST, "")
    return Route(BLOG, plain.rstrip("?")) if _POST.match(plain) else Route(ANSWER, plain)


def _as_call(way: Route) -> tuple[str, dict[str, Any]]:
    calls = {
        ANSWER: ("search", {"query": way.request}),
        BLOG: ("write", {"topic": way.request}),
        DIGEST: ("digest", {}),
    }
    return calls.get(way.workflow, (way.tool, way.arguments))


def _orders(plain: str) -> str:
    """In "Did she write it and send it?" the steps are not ours to take."""
    return plain.partition("?")[2] if _QUESTION_WORD.match(plain) and plain.endswith("?") else plain
