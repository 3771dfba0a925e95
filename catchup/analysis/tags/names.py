"""Names in scripts that give them capitals."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from catchup.analysis.document import Document
from catchup.analysis.tags.spelling import Candidate, countries, spelling_key, usual_spelling
from catchup.text.language import common_words, stop_words

LONGEST = 4  # words
_UPPER = "A-ZÀ-ÞĀĆČĐİŁŚŠŞŻŽΑ-ΩА-ЯЁІЇЄ"
_NAME = rf"(?:(?:[A-Z]\.){{2,}}|(?:[A-Z]|St|Dr|Mrs?|Ms|Sen|Rep|Gov|Gen|Lt)\.(?=\ )|(?:[ie]|al-)?[{_UPPER}]\w*(?:[&'’.-][{_UPPER}\d]\w*)*(?:-[a-z]{{2,4}}\b(?=\ (?:said|has|was)))?\+?)"
_LINK = r"(?:of\ the|of|&|de|del|de\ la|da|di|du|van|von|van\ der|von\ der|ten|bin)"
_RUN = re.compile(rf"(?<![\w@#$/.-]){_NAME}(?:\ (?:{_LINK}\ )?{_NAME})*(?:\ \d{{1,3}}\b(?![,.:%/-]?\d|%))?", re.VERBOSE)
_STARTS = re.compile(r"(?:^|[\"“‘«„(]|[.!?:—] | ')\Z")
_DEMONYM = re.compile(
    r"(?:[A-Z]\w+ )?[A-Z]\w{2,}(?:ian|ean|can|ese|ish|aeli|aqi|ani|rman|yan)s?|French|Dutch|Swiss|Greek|Welsh"
)


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TITLES = _set(
    """Mr Mrs Ms Miss Dr Sir Dame Lord Prof Professor President Minister Secretary Senator Sen Rep Representative Gov
    Governor Mayor Judge Leader Speaker Chairman Chairwoman Chair Chancellor Director CEO CFO CTO COO Founder Coach Gen
    Lt Col Sgt Capt Officer Executive Manager Commissioner Ambassador Attorney Counsel Adviser Advisor Congressman
    Congresswoman Spokesman Spokeswoman Spokesperson Analyst Editor MP QB RB WR TE Former Vice Sheriff Herr Frau"""
)
_DATES = _set(
    """Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April May June July August
    September October November December Jan Feb Mar Apr Aug Sep Sept Oct Nov Dec"""
)
_SUFFIXES = _set("Inc Corp Ltd LLC Co Plc Jr Sr")
_NO_NAMES = _set(
    """AP AFP Reuters Getty TV PC OK ET PT EST EDT GMT BST PM AM No Week Day Game Season Round Part Year God Internet
    North South East West Western Eastern Northern Southern State States City County University Court Committee
    Department Government Company Group Act Street Road Center Centre Black White Pro Max Ultra Plus Mini II III IV
    Q1 Q2 Q3 Q4 GB TB USD DM FAQ Mom Dad St General Justice Chief Prime Lady King Queen Prince Princess House"""
)


def capitalised_names(document: Document) -> list[Candidate]:
    mentions = _mentions(document)
    full = _full_names(mentions, document)
    merged: Counter[str] = Counter()
    for name, count in mentions.items():
        merged[full.get(name, name)] += count
    title = f" {' '.join(re.findall(r'[^ ,:;!?‘’“”()]+', document.title.replace(chr(39), ' '))).casefold()} "
    headlined = {full.get(name, name) for name in mentions if f" {name.casefold()} " in title}
    headlined |= {name for name in merged if _looks_personal(name) and f" {name.split()[-1].casefold()} " in title}
    return [
        Candidate(name, count, name in headlined, 1.0 if " " in name or name in countries("en") else 0.85)
        for name, count in merged.items()
        if _is_name(name, mentions)
    ]


def _mentions(document: Document) -> Counter[str]:
    """How often each run of capitalised words occurs. A capital that opens a sentence needs other proof."""
    runs = [
        (run[0], bool(_STARTS.search(text[max(0, run.start() - 2) : run.start()])))
        for text in [sentence.text for sentence in document.sentences] or document.opening.split("\n")
        for run in _RUN.finditer(text)
    ]
    inside = {word for run, opens in runs for word in run.split()[opens:]}
    lower = set(re.findall(r"\b[a-z]+", document.opening))
    headline = set(re.findall(r"[\w-]+", document.title))
    openers = Counter(run for run, opens in runs if opens)
    mentions: Counter[str] = Counter()
    for run, opens in runs:
        first, *rest = parts = run.split()
        if opens and first not in inside and not _has_inner_capital(first):
            ordinary = first.lower() in lower or first.lower() in common_words(document.language)
            if (
                ordinary
                or (rest and first.endswith(("ly", "ed", "ing")))
                or not (rest or openers[run] > 1 and first in headline or first in countries("en"))
            ):
                parts = rest
        mentions.update(" ".join(name) for name in _names_in(parts, document))
    return mentions


def _names_in(parts: list[str], document: Document) -> Iterator[list[str]]:
    """ "Senate Majority Leader Mitch McConnell" holds one name, and "The Bank of England on Monday" another."""
    empty = stop_words(document.language)
    titles = [n for n, word in enumerate(parts) if word.rstrip(".") in _TITLES]
    parts = parts[titles[-1] + 1 :] if titles else parts
    if titles and parts and parts[0] in ("of", "General"):
        parts = parts[-2:] if len(parts) > 2 else []
    while parts and (
        parts[0].islower() or parts[0] == "&" or (parts[0].lower() in empty and parts[0] not in ("US", "WHO"))
    ):
        parts = parts[1:]
    if parts and parts[-1].isdigit() and " ".join(parts[-2:]) not in document.title:
        parts = parts[:-1]
    while parts and (parts[-1] in _SUFFIXES or parts[-1] in ("I", "&") or parts[-1].islower() or _ends_in_date(parts)):
        parts = parts[:-1]
    if len(parts) == 3 and re.fullmatch(r"[A-Z]\.", parts[1]):
        parts = [parts[0], parts[2]]
    if len(parts) > 2 and (usual_spelling(parts[0]) in ("US", "UK", "Republicans", "Democrats")) and parts[1] != "of":
        parts = parts[1:]
    if 0 < len(parts) <= LONGEST:
        yield parts


def _ends_in_date(parts: list[str]) -> bool:
    return (
        parts[-1] in _DATES and parts[-1] != "May" and parts[-2:-1] not in (["Black"], ["Cyber"], ["Super"], ["Good"])
    )


def _full_names(mentions: Counter[str], document: Document) -> dict[str, str]:
    """Maps "Biden" to "Joe Biden", "FTC" to "Federal Trade Commission", and "U.S." to "US"."""
    full = {name: usual for name in mentions if (usual := usual_spelling(name)) != name}
    longer = [name for name, _ in mentions.most_common() if " " in name and name not in full]
    for short in mentions:
        if short in full or short in countries("en") or usual_spelling(short) in full.values():
            continue
        for name in longer:
            if (name.endswith(f" {short}") and _stands_for(short, name, document.opening)) or short == _initials(name):
                full[short] = name
                break
    # An acronym that is used more than its words is the name that people know.
    for short, name in list(full.items()):
        if short == _initials(name) and name in mentions and len(short) > 2 and mentions[short] > mentions[name]:
            full.update({short: short, name: short})
    return {short: full.get(name, name) for short, name in full.items()}


def _stands_for(short: str, name: str, text: str) -> bool:
    """A short form comes after its full name; if it comes first, it is the name."""
    if " " in short:
        return False
    at = text.find(name.split()[0])
    return " of " not in name and (text.find(short) > at or _looks_personal(name))


def _looks_personal(name: str) -> bool:
    parts = name.split()
    return (
        len(parts) == 2
        and not any(part.lower() in common_words("en") or part.isupper() or part.isdigit() for part in parts)
        and not _DEMONYM.fullmatch(parts[0])
    )


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.split() if not word.islower())


def _has_inner_capital(word: str) -> bool:
    return len(word) > 1 and word[1:] != word[1:].lower()


def _is_name(name: str, mentions: Counter[str]) -> bool:
    first, *rest = name.split()
    if (
        len(name) < 2
        or name.rstrip(".") in _NO_NAMES
        or first.rstrip(".") in _DATES
        and not (rest and rest[0].istitle())
    ):
        return False
    if rest and rest[0].isdigit() and first in _NO_NAMES:
        return False
    return (
        usual_spelling(name) in ("Republicans",)
        or spelling_key(name) not in _peoples()
        and not (not rest and _DEMONYM.fullmatch(name) and _is_people(name))
    )


def _is_people(name: str) -> bool:
    return name[:4] in {country[:4] for country in countries("en")} or name[:4] in (
        "Brit",
        "Scot",
        "Amer",
        "Euro",
        "Asia",
        "Jewi",
        "Iris",
        "Chri",
        "Kore",
    )


@cache
def _peoples() -> frozenset[str]:
    """The names of languages are the words for most nationalities too."""
    from babel import Locale

    return frozenset(spelling_key(name) for code, name in Locale("en").languages.items() if len(code) == 2)
