"""What a search query asks for. Anything can be typed: what is not understood is searched for as words."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from catchup.text.terms import CJK, STOP_WORDS, has_cjk, words

MOST_CHARACTERS = 1000
MOST_TERMS = 24
SHORTEST_PREFIX = 3  # a shorter one stands for a good part of the dictionary
STATES = {"unread": "unread", "read": "read", "starred": "starred", "star": "starred", "all": "all"}

_TOKEN = re.compile(
    r'(-?)(?:(feed|folder|tag|topic|is|after|since|before|until):(?=\S))?(?:"([^"]*)"?|([^\s"]+))', re.IGNORECASE
)
_QUOTES = str.maketrans(dict.fromkeys("“”„«»「」『』", '"'))
_POSSESSIVE = re.compile(r"['’]s\b", re.IGNORECASE)
_DATE = re.compile(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?")
_AGE = re.compile(r"(\d{1,3})([hdwmy])")
_HOURS = {"h": 1, "d": 24, "w": 7 * 24, "m": 30 * 24, "y": 365 * 24}
_PIECE = re.compile(f"[ァ-ヺー]{{2,}}|(?:(?![ぁ-ヿ])[{CJK}]){{2,}}|[^\\W_{CJK}]+")
_IDEOGRAPHS = re.compile(f"(?:(?![ぁ-ヿ])[{CJK}]){{3,}}")


@dataclass(frozen=True, slots=True)
class Term:
    """One word, or several that must come together."""

    text: str
    prefix: bool = False


@dataclass(slots=True)
class Query:
    wanted: list[Term] = field(default_factory=list)  # an exact hit holds them all
    required: list[Term] = field(default_factory=list)  # those of the wanted that every hit holds
    unwanted: list[Term] = field(default_factory=list)
    broad: frozenset[Term] = frozenset()  # too common in this library to be scored
    names: dict[str, str] = field(default_factory=dict)  # of the feed, folder, tag or topic
    state: str | None = None
    since: datetime | None = None
    until: datetime | None = None

    @property
    def text(self) -> str:
        return " ".join(term.text for term in self.wanted)

    @property
    def is_empty(self) -> bool:
        return self == Query()

    @property
    def telling(self) -> list[Term]:
        """The wanted terms without "the" and "of", unless there is nothing else. "US" and "WHO" are no stop words."""
        kept = [
            term
            for term in self.wanted
            if term in self.required
            or (term.text.isupper() and len(term.text) > 1)
            or not STOP_WORDS.issuperset(words(term.text))
        ]
        return list(dict.fromkeys(kept or self.wanted))[:MOST_TERMS]

    @property
    def pieces(self) -> list[Term]:
        """What is looked for: the telling terms, and the likely words of one that is written without spaces."""
        found = (piece for term in self.telling for piece in ([term] if term in self.required else _pieces(term)))
        return list(dict.fromkeys(found))[:MOST_TERMS]

    @property
    def scored(self) -> list[Term]:
        return [term for term in self.pieces if term not in self.broad]

    @property
    def has_broad_condition(self) -> bool:
        """Whether finding out which articles are allowed takes a long pass over the index."""
        return not self.broad.isdisjoint([*self.required, *self.unwanted])


def parse_query(typed: str, now: datetime) -> Query:
    """Dates are in the time zone of `now`."""
    query = Query()
    text = unicodedata.normalize("NFKC", typed[:MOST_CHARACTERS]).translate(_QUOTES)
    for token in _TOKEN.finditer("".join(c if c.isprintable() else " " for c in text)):
        minus, key, quoted, bare = token.groups()
        value = (bare or quoted).strip()
        if key and not minus and _apply_filter(query, key.lower(), value, now):
            continue
        if key:
            value = value if minus else f"{key} {value}"
        if term := _term(value, quoted=bare is None):
            (query.unwanted if minus else query.wanted).append(term)
            if not minus and (bare is None or term.prefix):
                query.required.append(term)
    return query


def _term(text: str, *, quoted: bool) -> Term | None:
    found = words(text)
    if not found or (not quoted and text in ("AND", "OR")):
        return None
    prefix = text.endswith("*") and len(found[-1]) >= SHORTEST_PREFIX
    return Term((text if quoted else _POSSESSIVE.sub("", text) or text).rstrip("*"), prefix)


def _apply_filter(query: Query, key: str, value: str, now: datetime) -> bool:
    """False if the value is not one that this filter takes."""
    if key == "is":
        query.state = STATES.get(value.lower(), query.state)
        return value.lower() in STATES
    if key in ("feed", "folder", "tag", "topic"):
        query.names[key] = value
        return True
    moment = _moment(value.lower(), now)
    if moment and key in ("after", "since"):
        query.since = moment
    elif moment:
        query.until = moment
    return moment is not None


def _moment(text: str, now: datetime) -> datetime | None:
    """The start of a year, month or day, or an age such as 3d."""
    if age := _AGE.fullmatch(text):
        return now.astimezone(UTC) - timedelta(hours=int(age[1]) * _HOURS[age[2]])
    if text in ("today", "yesterday"):
        return now.replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=text == "yesterday")
    if date := _DATE.fullmatch(text):
        try:
            return datetime(int(date[1]), int(date[2] or 1), int(date[3] or 1), tzinfo=now.tzinfo)
        except ValueError:
            return None
    return None


def _pieces(term: Term) -> Iterator[Term]:
    """Japanese changes script between words, and most Chinese and Korean words are two characters long."""
    found = _PIECE.findall(term.text) if has_cjk(term.text) else []
    for piece in found or [term.text]:
        yield from map(Term, words(piece) if _IDEOGRAPHS.fullmatch(piece) else [piece])
