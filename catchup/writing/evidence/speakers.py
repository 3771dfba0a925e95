"""Who is speaking in a sentence, by full name: articles give it once, and the surname from then on."""

import re

from catchup.text.terms import STOP_WORDS
from catchup.writing.evidence.cues import REPORTED_SPEECH, narration

_WORD = r"[A-Z][\w’'-]*\w"
_SPEAKER = re.compile(
    rf"(?P<before>{_WORD})(?:, [^,]{{2,90}},)? (?:also |later |has |had )?(?:{REPORTED_SPEECH})\b"
    rf"|“” ?,? said (?:[A-Z][\w.]* )*(?P<after>{_WORD})"
)
_COURTESIES = frozenset(["Mr", "Mrs", "Ms", "Dr"])
_OFFICES = re.compile(
    r"President|Judge|Senator|Governor|Mayor|Minister|Secretary|Speaker|Leader|Professor|Coach|Former"
)


def speaker_of(sentence: str, article: str) -> str | None:
    found = _SPEAKER.search(narration(sentence))
    surname = found and (found["before"] or found["after"])
    if not surname or surname.lower() in STOP_WORDS:
        return None
    written = re.findall(rf"(?:(?<![\w-])([A-Z][a-z]+) )?(?<![\w-]){re.escape(surname)}(?![\w-])", article)
    given = {name for name in written if name and name not in _COURTESIES and name.lower() not in STOP_WORDS}
    # The first mention settles it, unless the article has two people of that name.
    first = written[0] if written else ""
    if first not in given or _OFFICES.fullmatch(first) or any(not _OFFICES.fullmatch(n) for n in given - {first}):
        return None
    # "Alameda Research said" and "the White House said" name no person.
    return (
        f"{first} {surname}" if len(written) > written.count(first) or _is_introduced(first, surname, article) else None
    )


def opening_surname(sentence: str, article: str) -> str:
    """The sentence's first word, if the article elsewhere puts a first name before it."""
    first = re.match(rf"({_WORD}) (?![A-Z])", sentence)
    is_name = (
        first
        and first[1].lower() not in STOP_WORDS
        and re.search(rf"[a-z,] [A-Z][a-z]+ {re.escape(first[1])}\b", article)
    )
    return first[1] if first and is_name else ""


def with_first_name(text: str, speaker: str, marking: str = "[{}]") -> str:
    """“Ruiz said” becomes “[Ana] Ruiz said”, as an editor would have it."""
    first, surname = speaker.split()
    if speaker in text:
        return text
    return re.sub(
        rf"(?<![\w-])(?<![A-Z][a-z]\. )(?<!M[rs] ){re.escape(surname)}(?![\w-])",
        f"{marking.format(first)} {surname}",
        text,
        count=1,
    )


def _is_introduced(first: str, surname: str, article: str) -> bool:
    return bool(re.search(rf"(?<![Tt]he )(?<![A-Z][a-z]{{3}} ){first} {re.escape(surname)}, (?:an?|the|who) ", article))
