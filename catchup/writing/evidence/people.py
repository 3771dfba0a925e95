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
    r"|Advis[eo]r|Spokes\w+|Counsel|Commissioner|Congress(?:wo)?man|Representative|Ambassador|Sheriff|Captain|Chancellor"
    r"|Whip|Princess|Cardinal|Archbishop|St"
)
_ACTS_AS_A_PERSON = re.compile(
    rf", (?:who|\d\d)\b| (?:also |later |has |had )?(?:{REPORTED_SPEECH})\b|,? (?:[a-z]+ ){{1,4}}(?:he|she|his|her)\b"
)
_INTRODUCED = re.compile(r", (?:an?|the) ")
_AFTER_A_TITLE = re.compile(rf"\b(?:{_TITLE.pattern}|said|CEO|(?:prosecutor|lawyer|coach|manager|founder))\.? $")
_A_ROLE = re.compile(r"(?:er|or|ist|[ae]nt|man|ary|ive|ney|an|crat|s)$")
_AFTER_THE = re.compile(r"\b[Tt]he $")
_A_GROUP = re.compile(
    r"\w+(?:crats?|icans?|ists|ives|als)|News|Times|Post|Press|House|Court|Party|Senate|Congress|States"
)


class People:
    """The people of one article."""

    def __init__(self, article: str) -> None:
        self._article = article

    def speaker(self, sentence: str) -> str | None:
        found = _SPEAKER.search(narration(sentence))
        return self._full_names.get(found["before"] or found["first"] or found["after"]) if found else None

    def confuses(self, sentence: str) -> bool:
        """Whether it names somebody by half of another person's double surname, and by nothing more."""
        halves = {half for surname in self._full_names if "-" in surname for half in surname.split("-")}
        return bool(halves) and not halves.isdisjoint(_NAME.findall(sentence))

    def by_surname_alone(self, text: str) -> dict[str, str | None]:
        """Each with the full name, or None where the article leaves that in doubt."""
        named = [(name[0].split()[-1], _given_name(name)) for name in _NAME.finditer(text)]
        in_full = {surname for surname, given in named if given}
        surnames = [surname for surname, _ in named if surname not in in_full]
        known = {surname: self._full_names[surname] for surname in surnames if surname in self._full_names}
        # Elsewhere in a sentence, such a word is more often a place or a firm.
        first = surnames[0] if surnames and text.startswith(surnames[0]) else ""
        is_a_surname = (
            first and not _is_no_name(first) and re.search(rf"[a-z,] [A-Z][a-z]+ {first}(?![\w-])", self._article)
        )
        return {first: None} | known if is_a_surname else known

    @cached_property
    def _full_names(self) -> dict[str, str | None]:
        mentions: dict[str, list[re.Match[str]]] = defaultdict(list)
        for name in _NAME.finditer(self._article):
            mentions[name[0].split()[-1]].append(name)
        known: dict[str, str | None] = {}
        for surname, found in mentions.items():
            given = [_given_name(name) for name in found]
            if any(given) and self._is_a_person(surname, found):
                # The first mention settles it: "President Ruiz came with Ana Ruiz" has two.
                first = set((given[0] or "").split())
                is_certain = all(first.intersection(other.split()) for other in given if other)
                known[surname] = f"{given[0]} {surname}" if is_certain else None
        return known

    def _is_a_person(self, surname: str, mentions: list[re.Match[str]]) -> bool:
        """“Alameda Research said” and “the White House said” name nobody, and Texas is not always East Texas."""
        text = self._article
        alone = [name for name in mentions if not _given_name(name)]
        if _A_GROUP.fullmatch(surname) or _is_no_name(surname) or any(_AFTER_THE.search(_before(n)) for n in alone):
            return False
        acts = [name for name in mentions if _ACTS_AS_A_PERSON.match(text, name.end())]
        titled = any(_AFTER_A_TITLE.search(_before(name)) or _TITLE.fullmatch(name[0].split()[0]) for name in mentions)
        introduced = _INTRODUCED.match(text, mentions[0].end()) and not _AFTER_THE.search(_before(mentions[0]))
        return bool(titled or (acts and (alone or introduced)))


def with_first_names(text: str, names: Iterable[str], marking: str = "[{}]") -> str:
    """“Ruiz said” becomes “[Ana] Ruiz said”, as an editor would have it. “Mayor Ruiz” says enough."""
    for first, surname in (name.rsplit(" ", 1) for name in names):
        mention = next((name for name in _NAME.finditer(text) if name[0].split()[-1] == surname), None)
        if mention and STOP_WORDS.issuperset(mention[0].lower().split()[:-1]):
            start = mention.end() - len(surname)
            if not re.search(r"\b[A-Z][a-z]{1,3}\. $", text[:start]):
                text = f"{text[:start]}{marking.format(first)} {text[start:]}"
    return text


def _given_name(name: re.Match[str]) -> str | None:
    """Both words of "Ana Maria Ruiz", but one of "Treasurer Ana Ruiz" and of "head of Staff Ana Ruiz"."""
    *earlier, surname = (word for word in name[0].split() if not word.endswith("."))
    given = list(takewhile(lambda word: word != surname and not _is_no_name(word), reversed(earlier)))
    follows_on = len(given) == len(earlier) and re.search(r"\b(?:of|in|the) $", _before(name))
    has_two = len(given) == 2 and not (follows_on or _A_ROLE.search(given[1]))
    return " ".join(reversed(given[: 2 if has_two else 1])) or None


def _before(name: re.Match[str]) -> str:
    return name.string[max(0, name.start() - 20) : name.start()]


def _is_no_name(word: str) -> bool:
    is_a_word = word.lower() in STOP_WORDS or _TITLE.fullmatch(word) or CALENDAR.fullmatch(word)
    return bool(is_a_word) or not _NAMELIKE.fullmatch(word)
