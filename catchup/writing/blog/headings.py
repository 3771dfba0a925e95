"""Titles and headings made from the passages' own words."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from catchup.text.terms import STOP_WORDS, length_in_words, terms
from catchup.writing.blog import cues
from catchup.writing.blog.wording import Wording
from catchup.writing.material import Heading, Passage

_NAME = r"[A-Z][\w’'-]*\w(?: [A-Z][\w’'-]*\w){0,3}"
_SPEAKER = re.compile(rf"({_NAME})(?:, [^,]{{2,90}},)? (?:also |later |has |had )?({cues.REPORTED_SPEECH})\b")
_APPOSITION = re.compile(r", [^,]{2,90},(?= (?:was|were|has|have|had)?\s*$)")
_CLAUSE_START = re.compile(r".*(?:, (?:when|as|after) |[:;—] ?)|On \w+day(?: \w+)?, ")
_CLAUSE_END = re.compile(
    r"[,;:.—(]\s|\.$| (?:on |late |early )?(?:\w+day|last \w+|this \w+)\b"
    r"| (?:after|amid|following|despite|that|which|who|when|while|as(?= an? )|in an?|\w+ed (?:to|by|with|in))\b"
)
_HEDGE = re.compile(r"(?i)\b(?:reportedly|allegedly|not|never|if|unless)\b|“")


def built_in_title(topic: str, lead: Passage, wording: Wording) -> Heading:
    """A request that reads like a headline is one already; else the outcome, where it can be said in a line."""
    asked = topic[:1].upper() + topic[1:] if topic.split(" ")[0].islower() else topic
    if length_in_words(topic) >= 6 or (length_in_words(topic) >= 4 and not re.match(r"(?i)(?:the|an?) ", topic)):
        return Heading(asked)
    plain = Heading(wording.so_far.format(asked) if asked else lead.source.title)
    outcome = outcome_clause(lead.text) if wording.locale.startswith("en") else None
    return Heading(outcome, outcome, plain) if outcome else plain


def outcome_clause(sentence: str) -> str | None:
    """“Ana Ruiz, the harbour master, was sacked after an inquiry” gives “Ana Ruiz was sacked”."""
    verb = cues.OUTCOME.search(sentence)
    if verb is None or cues.SPEECH.search(sentence):
        return None
    subject = _APPOSITION.sub("", sentence[: verb.start()])
    subject = subject[start.end() :] if (start := _CLAUSE_START.match(subject)) else subject
    subject = re.sub(r" on \w+day(?= $)", "", subject)
    end = _CLAUSE_END.search(sentence, verb.end())
    clause = subject + sentence[verb.start() : end.start() if end else None]
    words = clause.split()
    whole = "," not in subject and clause[:1].isupper() and words[-1].lower() not in STOP_WORDS
    has_object = len(clause) > len(subject) + len(verb[0]) or re.search(r"(?:was|were|been) $", subject)
    return clause if whole and has_object and 4 <= len(words) <= 14 and not _HEDGE.search(clause) else None


def subject_heading(
    passages: Sequence[Passage], tags: Collection[str], used: set[str], wording: Wording, stock: str
) -> Heading:
    """Names who speaks in these passages, or else what they are about. `used` holds terms that headings have had."""
    text = " ".join(passage.text for passage in passages)
    speeches = [(_fullest(name, tags, text), verb) for name, verb in _SPEAKER.findall(cues.narration(text))]
    speakers = _fresh(Counter(name for name, _ in speeches if name), used)
    spoken = [verb for name, verb in speeches if name in speakers]
    if 2 * len(spoken) >= len(passages):
        names, pattern = speakers, wording.testified if "testified" in spoken else wording.said
    else:
        mentions = {tag: sum(_mentions(passage.text, tag) for passage in passages) for tag in tags if tag in text}
        names, pattern = _fresh(Counter({tag: n for tag, n in mentions.items() if 2 * n >= len(passages)}), used), "{}"
    if not names:
        return Heading(stock)
    used.update(terms(" ".join(names)))
    subject = wording.both.format(*names) if len(names) == 2 else names[0]
    heading = pattern.format(subject)
    return Heading(
        heading[0].upper() + heading[1:] if heading.split()[0].islower() else heading, subject, Heading(stock)
    )


def _fresh(counts: Counter[str], used: set[str]) -> list[str]:
    """The two commonest that no heading has named yet."""
    names: list[str] = []
    for name, _ in counts.most_common():
        if len(names) < 2 and not set(terms(name)) & used.union(*map(terms, names)):
            names.append(name)
    return names


def _fullest(name: str, tags: Collection[str], text: str) -> str | None:
    """A speaker's full name, without titles: “Judge Kaplan” is Lewis Kaplan."""
    surname = name.split()[-1]
    tagged = [tag for tag in tags if tag.split()[-1] == surname and tag in text]
    written = re.findall(rf"\b[A-Z][a-z]+ {re.escape(surname)}\b", text)
    written = [full for full in written if full.split()[0].lower() not in STOP_WORDS]
    known = any(tag.split()[-1] == surname for tag in tags)
    return next(iter(sorted(tagged, key=len, reverse=True) + written), surname if known else None)


def _mentions(text: str, tag: str) -> bool:
    return tag in text or (tag.istitle() and tag.split()[-1] in text)
