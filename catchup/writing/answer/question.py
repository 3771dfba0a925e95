"""Reading a question: what it is about, which outlets and names it mentions, and where its clauses part."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from catchup.store.posts import Citation
from catchup.text.calendar import ANY_MONTH
from catchup.text.terms import STOP_WORDS, has_cjk, terms, words

MOST_CLAUSES = 4
SHORTEST_CLAUSE = 3  # terms

_FULL_DATE = re.compile(
    rf"\b(?:\d\d? (?:{ANY_MONTH})|(?:{ANY_MONTH}) \d\d?(?:st|nd|rd|th)?),? \d{{4}}\b,?|\d{{4}}-\d\d-\d\d\S*"
)
# Words about the reporting, or about the asking, which an article on the subject has no reason to hold.
_FRAME = re.compile(
    r"\b(?:articles?|report(?:s|ed|ing|edly)?|according|publish(?:ed)?|(?:news )?sources?|outlets?|coverage|piece"
    r"|stor(?:y|ies)|suggest\w*|indicat\w+|mention\w*|discuss\w*|describ\w+|impl(?:y|ies)"
    r"|detail(?:s|ed|ing)|stat(?:ed|ing)"
    r"|highlight\w*|portray\w*|regarding|concerning|considering|based on|information|(?:in)?consisten\w+|subsequent\w*"
    r"|compared?|respectively|perspective|in terms of|tell me|please|explain|summari[sz]e|know|say|anything|any|else"
    r"|happen(?:s|ed|ing)?|going on|latest|news(?! [a-z]+s\b)|headlines|(?<=['’]s )new|(?<=is )new|(?<=anything )new"
    r"|(?<=how )(?:much|many|long|old|big|large|far|often|well)|catch me up|did i miss|others?|get|got"
    r"|look (?:into|up|for|at)|find(?: out)?|search for|^check|^read|^show)\b"
    r"|について|に関して|教えて(?:ください)?|(?:です|ます|ました|でした|の)?か(?=[？?。]|$)|とは|ニュース|最新|最近"
    r"|何が(?:あっ|起き|起こっ)た|いくら|いつ|どこ|なぜ|どんな|どう(?:なっ(?:た|ている))?|[何誰]",
    re.IGNORECASE,
)
_PARTICLES = re.compile(r"[のはがをにでとも]+(?!\w)|(?<!\w)[のはがをにでと]+")
_CLAUSE_END = re.compile(
    r"[;?？。]|,? \b(?:while|whereas|but|compared (?:to|with)|in contrast to|as well as|similar to|agree with)\b"
    r"|, (?=and|who|which|with|[a-z]+(?:s|ed)\b)| and (?=(?:the|an?|another|also|is|was|has)\b)"
    r"| (?:before|after|as) (?=the\b)",
    re.IGNORECASE,
)
_AS_A_SOURCE = re.compile(
    r"\b(?:according to|(?:reported|covered|featured|discussed|mentioned|highlighted) (?:by|in|on)|what about|^and"
    r"|(?:articles?|reports?|piece|news|anything|new|latest) (?:by|from|in|on)|from|both)\W+the outlet"
    r"|the outlet\W*(?:s )?(?:articles?|report|piece|sa(?:y|id)|writ|wrote|cover|think|suggest"
    r"|によ|の記事|[はが].*(?:報|伝|言))",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?<=[^.?!] )['‘\"“]?([A-Z][\w&-]*(?: [A-Z][\w&-]*)*)")


@dataclass(frozen=True)
class Question:
    text: str  # as it was asked
    subject: str  # the same, made to stand without the conversation
    language: str
    since: datetime | None = None
    article_ids: tuple[int, ...] = ()  # where to look first: the coverage that a follow-up is about
    adds: str = ""  # the words that a follow-up adds to the question before it
    told: tuple[Citation, ...] = ()  # not to be told again
    other_outlets_than: tuple[str, ...] = ()

    def __str__(self) -> str:
        period = f", from {self.since:%Y-%m-%d}" if self.since else ""
        others = f", in outlets other than {', '.join(self.other_outlets_than)}" if self.other_outlets_than else ""
        return f"“{self.subject}”{period}{others}"


@dataclass(frozen=True)
class Clause:
    text: str
    words: str  # its gist
    outlets: frozenset[str]


def gist(text: str, outlets: Iterable[str] = ()) -> str:
    """The words that an answer would share with the question."""
    said = re.findall(r"\w+(?:[.&-]\w+)*", _PARTICLES.sub(" ", _FRAME.sub(" ", _without(text, outlets))))
    return " ".join(word for word in said if word.casefold() not in STOP_WORDS or (word.isupper() and len(word) > 1))


def named_outlets(text: str, outlets: Iterable[str]) -> frozenset[str]:
    """Those named as sources. A company has a feed too, and "Why did Polygon close?" does not ask what it wrote."""
    folded = text.casefold()
    named = frozenset(o for o in outlets if _bare(o).casefold() in folded and _naming(o).search(text))
    marked = _without(text, named)
    by_outlet = len(marked.split()) > 20 and re.search(r"\b(?:by|per)\W+(?:the\W+)?the outlet", marked)
    return named if by_outlet or _AS_A_SOURCE.search(marked) else frozenset()


def clauses(text: str, outlets: frozenset[str]) -> list[Clause]:
    """A long question often asks about one article in each clause."""
    pieces = [""]
    for piece in _CLAUSE_END.split(_FULL_DATE.sub(" ", text)):
        if len(terms(gist(pieces[-1], outlets))) >= SHORTEST_CLAUSE and len(pieces) < MOST_CLAUSES:
            pieces.append("")
        pieces[-1] += f" {piece}"
    if len(pieces) > 1 and len(terms(gist(pieces[-1], outlets))) < SHORTEST_CLAUSE:
        pieces[-2:] = [" ".join(pieces[-2:])]
    return [
        Clause(piece, gist(piece, outlets), frozenset(o for o in outlets if _naming(o).search(piece)) or outlets)
        for piece in pieces
    ]


def names(text: str, outlets: Iterable[str] = ()) -> list[str]:
    """What it writes with capitals, other than at the start of a sentence."""
    found = map(gist, _NAME.findall(_without(text, outlets)))
    return list(dict.fromkeys(name for name in found if len(name) > 1 and words(name)))


def _without(text: str, outlets: Iterable[str]) -> str:
    """Dates go too: they say when something was reported, in words that the report does not use."""
    for outlet in sorted(outlets, key=len, reverse=True):
        text = _naming(outlet).sub(" the outlet ", text)
    return _FULL_DATE.sub(" ", text)


def _bare(outlet: str) -> str:
    return outlet.removeprefix("The ")


def _naming(outlet: str) -> re.Pattern[str]:
    """A name of one plain word needs its capital: a fortune is not Fortune, nor an age The Age."""
    name = re.escape(_bare(outlet))
    if has_cjk(outlet):
        return re.compile(name)
    plain = _bare(outlet).istitle() and " " not in _bare(outlet)
    forms = (
        f"(?i:{re.escape(outlet)})|{name}" if plain and outlet != _bare(outlet) else name if plain else f"(?i:{name})"
    )
    return re.compile(rf"(?<!\w)(?:[Tt]he )?(?:{forms})(?!\w)")
