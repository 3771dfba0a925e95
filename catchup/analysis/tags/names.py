"""Names in scripts that give them capitals."""

import re
from collections import Counter
from dataclasses import dataclass

from catchup.analysis.document import Document
from catchup.analysis.tags.spelling import Candidate, usual_spelling
from catchup.analysis.tags.wordlists import (
    NAMING,
    SUFFIXES,
    VAGUE,
    countries,
    is_nationality,
    is_title,
)
from catchup.text.calendar import MONTHS, SHORT_MONTHS, WEEKDAYS
from catchup.text.language import common_words, stop_words
from catchup.text.terms import STOP_WORDS, words

LONGEST = 4  # words
LEAD = 300  # characters
_MONTHS = frozenset(MONTHS + SHORT_MONTHS)
_UPPER = "A-ZÀ-ÞĀĆČĐİŁŚŠŞŻŽΑ-ΩА-ЯЁІЇЄ"
_SHORTENED = (
    r"(?:[A-Z]\.){2,} | (?:[A-Z]|St|Dr|Mrs?|Ms|Sens?|Reps?|Gov|Gen|Lt)\.(?=\ ) | (?:Children|Women|Men|People)['’]s"
)
_WORD = rf"(?:{_SHORTENED} | (?:[ie]|al-)?[{_UPPER}]\w*(?:[&'’.-][{_UPPER}\d]\w*)*(?:-(?:un|in|wen)\b|\+{{1,2}}|\#)?)"
_PARTICLE = r"(?:of\ the|of|&|de\ la|de|del|da|di|du|van\ der|von\ der|van|von|ten|bin)"
_RUN = re.compile(
    rf"(?<![\w@#$/.-]){_WORD}(?:\ (?:{_PARTICLE}\ )?{_WORD})*(?:\ \d{{1,3}}\b(?![,.:/-]\d|%))?", re.VERBOSE
)
_OPENS = re.compile(r"(?:^|[\n\"“‘«„(]|[.!?:] | ')\Z")
_LOWER = re.compile(r" ([a-z]+)")
_INITIAL = re.compile(r"[A-Z]\.")
_SHOUTED = re.compile(r"[A-Z]{4,} (?:& )?[A-Z]{4,}")
PARTIES = ("Republicans", "Democrats")
_JARGON = re.compile(r"[A-Z][A-Z\d]?s?")  # RB, TDs, Q3


@dataclass(frozen=True, slots=True)
class Usage:
    """How an article writes its words, which tells a name from a word that only opens a sentence."""

    language: str
    title: str
    lower: Counter[str]
    inside: frozenset[str]  # have a capital in mid-sentence

    def is_ordinary(self, word: str) -> bool:
        return word.lower() in self.lower or word.lower() in common_words(self.language)

    def opens_a_name(self, first: str, alone: bool) -> bool:
        if first.istitle() and first.lower() in stop_words(self.language) and first not in ("Will", "May", "Don"):
            return False
        if first in self.inside or first[1:] != first[1:].lower() or first in countries("en"):
            return True
        if alone:
            return not self.is_ordinary(first) and first in self.title and not first.endswith(("s", "ing"))
        return first in NAMING or not (self.is_ordinary(first) or first.endswith(("ly", "ed", "ing")))


def capitalised_names(document: Document) -> list[Candidate]:
    text = document.prose
    runs = [
        (run[0].split(), bool(_OPENS.search(text[max(0, run.start() - 2) : run.start()])))
        for run in _RUN.finditer(text)
    ]
    usage = Usage(
        document.language,
        document.title,
        Counter(_LOWER.findall(text)),
        frozenset(word for parts, opens in runs for word in parts[opens:]),
    )
    mentions = Counter(filter(None, (" ".join(_name_in(parts, opens, usage)) for parts, opens in runs)))
    spellings: dict[str, list[str]] = {}
    for name, full in _full_names(mentions, text).items():
        spellings.setdefault(full, []).append(name)
    title = f" {' '.join(words(document.title))} "
    found = []
    for name, forms in spellings.items():
        count = sum(mentions[form] for form in forms)
        in_title = any(f" {' '.join(words(form))} " in title for form in [*forms, *_surname(name)])
        if _is_name(name, count, in_title, usage):
            weight = 1.0 if " " in name or name in countries("en") else 0.8
            found.append(Candidate(name, count + (forms[0] in text[:LEAD]), in_title, weight))
    return found


def _name_in(parts: list[str], opens: bool, usage: Usage) -> list[str]:
    """The name in "Senate Majority Leader Mitch McConnell", or in "The Bank of England Monday"."""
    if parts[0] in ("The", "A", "An") or (opens and not usage.opens_a_name(parts[0], len(parts) == 1)):
        parts = parts[1:]
    parts = _after_titles(parts)
    while parts and (parts[0].islower() or parts[0] == "&" or parts[0].isdigit()):
        parts = parts[1:]
    if parts[2:3] == ["of"] and _surname(" ".join(parts[:2])):  # "Ada Vance of Skerry"
        parts = parts[:2]
    if len(parts) == 3 and _INITIAL.fullmatch(parts[1]):
        parts = [parts[0], parts[2]]
    if len(parts) > 2 and parts[1] != "of" and _is_epithet(parts[0], parts[1:], usage):
        parts = parts[1:]
    if len(parts) > 1 and parts[-1].isdigit() and " ".join(parts[-2:]) not in usage.title:
        parts = parts[:-1]
    if parts and usual_spelling(parts[-1]) in PARTIES and usual_spelling(" ".join(parts)) == " ".join(parts):
        parts = parts[-1:]
    while parts and _is_afterword(parts):
        parts = parts[:-1]
    return parts if len(parts) <= LONGEST else []


def _after_titles(parts: list[str]) -> list[str]:
    last = max((n for n, word in enumerate(parts) if is_title(word)), default=None)
    rest = parts if last is None else parts[last + 1 :]
    if last is not None and rest[:1] in (["of"], ["General"]):  # "Secretary of State Ada Vance"
        return rest[-2:] if len(rest) > 2 else []
    return rest


def _is_epithet(first: str, rest: list[str], usage: Usage) -> bool:
    """ "US Supreme Court", or "Goalkeeper Ada Vance"."""
    personal = not any(usage.is_ordinary(word) or word in VAGUE for word in rest)
    return usual_spelling(first) in ("US", "UK", *PARTIES) or (
        personal and (first == "Justice" or (len(first) > 5 and first.lower() in usage.lower))
    )


def _is_afterword(parts: list[str]) -> bool:
    """Whether the last word is no part of the name: a date, "Inc", or the start of something else."""
    if parts[-1].removesuffix("s") in WEEKDAYS:
        return parts[-2:-1] not in (["Black"], ["Cyber"], ["Super"], ["Good"])
    last = parts[-1]
    return last != "May" and (
        last in _MONTHS or last in SUFFIXES or last.islower() or (last.istitle() and last.lower() in STOP_WORDS)
    )


def _full_names(mentions: Counter[str], text: str) -> dict[str, str]:
    """Maps each name to its tag: "Vance" to "Ada Vance", "FTC" to "Federal Trade Commission", "U.S." to "US"."""
    longer = [name for name, _ in mentions.most_common() if " " in name]
    initials = {_initials(name): name for name in reversed(longer) if name.count(" ") > 1}
    full = {name: initials.get(name) or _full_name(name, longer, text) for name in mentions}
    # An acronym that is used more than its words is the name that people know.
    known = {name: short for short, name in initials.items() if mentions[short] > mentions[name]}
    return {short: usual_spelling(known.get(name, name)) for short, name in full.items()}


def _full_name(short: str, longer: list[str], text: str) -> str:
    ending = f" {short[0].lower()}{short[1:]}" if " " in short else f" {short}"  # "Ten Hag" of "Erik ten Hag"
    holders = [name for name in longer if short[1:] in name and name != short]
    if not holders or short in countries("en") or usual_spelling(short) != short:
        return short
    for name in holders:
        if name.endswith(ending) and " of " not in name and (" " in short or _comes_first(name, short, text)):
            return name
    beginning = [name for name in holders if name.startswith(f"{short} ")]
    # "Bayern Munich" and later "Bayern"; but a brand that is also written alone first, or has several products, stays.
    return beginning[0] if len(beginning) == 1 and text.find(short) == text.find(beginning[0]) else short


def _comes_first(name: str, short: str, text: str) -> bool:
    """A full name is given before its short form, though a person's need not be."""
    return bool(_surname(name)) or 0 <= text.find(name) < text.find(short)


def _surname(name: str) -> list[str]:
    """The last word, if this could be a person's name."""
    parts = name.split()
    ordinary = any(part.lower() in common_words("en") or part in VAGUE or not part[1:2].islower() for part in parts)
    return parts[1:] if len(parts) == 2 and not ordinary and not is_nationality(parts[0]) else []


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.split() if not word.islower())


def _is_name(name: str, count: int, in_title: bool, usage: Usage) -> bool:
    first, *rest = name.split()
    if rest:
        numbered = rest[0].isdigit() and (first in VAGUE or first.rstrip(".") in _MONTHS)
        people = first in VAGUE and is_nationality(rest[-1])
        return not (numbered or people or _SHOUTED.match(name))
    if _INITIAL.fullmatch(name):  # "E. coli"
        return False
    if _JARGON.fullmatch(name):
        return name in ("US", "UK", "EU", "AI") or (in_title and count > 2 and name not in VAGUE)
    ordinary = name.istitle() and (usage.lower[name.lower()] >= count or name.lower() in common_words(usage.language))
    return not (ordinary or name.rstrip(".") in VAGUE or is_nationality(name))


def is_surname(tag: str, text: str) -> bool:
    """Whether the text shows a lone word to be a person: "President Vance", or "the Vance campaign"."""
    if " " in tag or tag in countries("en"):
        return False
    around = text.split(f" {tag}")
    titled = any(is_title(before.rpartition(" ")[2]) for before in around[:-1])
    return titled or any(after.startswith((" administration", " campaign", " government")) for after in around[1:])
