"""Who a sentence is about, by full name: articles give it once, and the surname from then on."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile

from catchup.text.terms import STOP_WORDS
from catchup.writing.evidence.cues import CALENDAR, REPORTED_SPEECH, narration

_WORD = r"[A-Z](?:['’][A-Z])?[\w-]*\w"
_NAME = re.compile(rf"(?<![\w-]){_WORD}(?: (?:[A-Z]\. )?{_WORD})*")
_NAMELIKE = re.compile(r"(?:(?:Ma?c|De|Le|Di|O['’])?[A-Z][^\W\d_A-Z]+-?){1,2}")
_SPEAKER = re.compile(
    rf"(?P<before>{_WORD})(?:, [^,]{{2,90}},)? (?:also |later |has |had )?(?:{REPORTED_SPEECH})\b"
    rf"|^(?P<first>{_WORD}), who .{{2,160}}?, (?:{REPORTED_SPEECH})\b"
    rf"|“” ?,? said (?:[A-Z][\w.]* )*(?P<after>{_WORD})"
)
_TITLE = re.compile(
    r"Mrs?|Ms|Dr|Sir|Sen|Rep|Gov|Gen|President|Judge|Justice|Senator|Governor|Mayor|Minister|Secretary|Speaker|Leader"
    r"|Professor|Coach|Former|Attorney|Prosecutor|General|Chair(?:wo)?man|Director|Chief|Officer|Pope|King|Queen|Prince"
)
_ACTS_AS_A_PERSON = re.compile(rf"(?:, (?:an?|the|who|\d\d)\b| (?:also |later |has |had )?(?:{REPORTED_SPEECH})\b)")
_AFTER_A_TITLE = re.compile(rf"\b(?:{_TITLE.pattern}|said|CEO|[a-z]+(?:er|or|man|ney|ist|ent|ive))\.? $")
_AFTER_THE = re.compile(r"\b[Tt]he $")
_A_GROUP = re.compile(r"\w+(?:crats?|icans?|ists|ives|als)|News|Times|Post|Press|House|Court|Party")


class People:
    """The people of one article."""

    def __init__(self, article: str) -> None:
        self._article = article

    def speaker(self, sentence: str) -> str | None:
        found = _SPEAKER.search(narration(sentence))
        return self._full_names.get(found["before"] or found["first"] or found["after"]) if found else None

    def by_surname_alone(self, text: str) -> dict[str, str | None]:
        """Each with the full name, or None where the article has two people of that name."""
        named = [name[0].split() for name in _NAME.finditer(text)]
        in_full = {words[-1] for words in named if _given_name(words)}
        surnames = [words[-1] for words in named if words[-1] not in in_full]
        return {surname: self._full_names[surname] for surname in surnames if surname in self._full_names}

    @cached_property
    def _full_names(self) -> dict[str, str | None]:
        mentions: dict[str, list[re.Match[str]]] = defaultdict(list)
        for name in _NAME.finditer(self._article):
            mentions[name[0].split()[-1]].append(name)
        known: dict[str, str | None] = {}
        for surname, found in mentions.items():
            given = [_given_name(name[0].split()) for name in found]
            if any(given) and self._is_a_person(surname, found):
                # The first mention settles it: "President Ruiz came with Ana Ruiz" has two.
                first = set((given[0] or "").split())
                is_certain = all(first.intersection(other.split()) for other in given if other)
                known[surname] = f"{given[0]} {surname}" if is_certain else None
        return known

    def _is_a_person(self, surname: str, mentions: list[re.Match[str]]) -> bool:
        """“Alameda Research said” and “the White House said” name nobody."""
        text = self._article
        before = [text[max(0, name.start() - 20) : name.start()] for name in mentions]
        alone = [lead_up for name, lead_up in zip(mentions, before, strict=True) if not _given_name(name[0].split())]
        if _A_GROUP.fullmatch(surname) or _is_no_name(surname) or any(map(_AFTER_THE.search, alone)):
            return False
        acts = any(_ACTS_AS_A_PERSON.match(text, name.end()) for name in mentions)
        titled = any(map(_AFTER_A_TITLE.search, before)) or any(_TITLE.match(name[0]) for name in mentions)
        if not alone:
            return (acts and titled) or self._is_introduced(mentions[0], before[0])
        # Unlike "Google" in "Google Play", a first name goes with no other word.
        given = _given_name(mentions[0][0].split())
        return acts or titled or bool(given and text.count(given) == text.count(f"{given} {surname}"))

    def _is_introduced(self, name: re.Match[str], before: str) -> bool:
        described = re.match(r", (?:an?|the|who) ", self._article[name.end() : name.end() + 6])
        return bool(described) and len(name[0].split()) == 2 and not _AFTER_THE.search(before)


def with_first_names(text: str, names: Iterable[str], marking: str = "[{}]") -> str:
    """“Ruiz said” becomes “[Ana] Ruiz said”, as an editor would have it. “Mayor Ruiz” says enough."""
    for first, surname in (name.rsplit(" ", 1) for name in names):
        mention = next((name for name in _NAME.finditer(text) if name[0].split()[-1] == surname), None)
        if mention and STOP_WORDS.issuperset(mention[0].lower().split()[:-1]):
            start = mention.end() - len(surname)
            if not re.search(r"\b[A-Z][a-z]{1,3}\. $", text[:start]):
                text = f"{text[:start]}{marking.format(first)} {text[start:]}"
    return text


def _given_name(words: list[str]) -> str | None:
    earlier = [word for word in words[-2::-1] if not word.endswith(".")] if len(words) > 1 else []
    return " ".join(reversed(list(takewhile(lambda word: not _is_no_name(word), earlier[:2])))) or None


def _is_no_name(word: str) -> bool:
    is_a_word = word.lower() in STOP_WORDS or _TITLE.fullmatch(word) or CALENDAR.fullmatch(word)
    return bool(is_a_word) or not _NAMELIKE.fullmatch(word)
