"""Titles and headings made from the passages' own words."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from catchup.store.posts import Reference
from catchup.text.terms import STOP_WORDS, has_cjk, length_in_words, terms, words
from catchup.writing.evidence import cues
from catchup.writing.material import Heading, Passage
from catchup.writing.telling.quoting import marked
from catchup.writing.telling.wording import Wording

_CLAUSE_START = re.compile(r".*(?:, (?:when|as|after) |[:;—] ?)|On \w+day(?: \w+)?, ")
_CLAUSE_END = re.compile(
    r"[,;:.—(]\s|\.$| (?:on |late |early )?(?:\w+day|last \w+|this \w+)\b"
    r"| (?:after|amid|following|despite|that|which|who|when|while|as(?= an? )"
    r"|in an?|at h\w+|for \w+ing|\w+ed (?:to|by|with|in))\b"
)
_ABOUT_THE_ARTICLE = re.compile(
    r"(?i)^(?:(?-i:[a-z]+ )|\d+ |what|how|why|here|more from)|\b(?:explained|updates?|live|to know)\b"
)
_HEDGE = re.compile(r"(?i)\b(?:reportedly|allegedly|not|never|if|unless|may|might)\b|“")


def built_in_title(topic: str, lead: Passage, wording: Wording) -> Heading:
    """The outcome, where it can be said in a line; or the request, if it reads like a headline and proves true."""
    asked = topic[:1].upper() + topic[1:] if topic.split(" ")[0].islower() else topic
    length, has_article = length_in_words(topic), bool(re.match(r"(?i)(?:the|an?) ", topic))
    capitalised = all(word in STOP_WORDS or not word.islower() for word in topic.split())
    is_headline = length >= (4 if capitalised else 6) and not (has_cjk(topic) or has_article)
    title = quoted_headline(lead.source, wording)
    # Four bare keywords can read as a sentence that nobody meant: "Ana Ruiz sacked council".
    if asked and not is_headline and (length <= 3 or has_cjk(topic) or not STOP_WORDS.isdisjoint(words(topic))):
        only_names = length <= 2 or has_article or has_cjk(topic)
        title = Heading(wording.so_far.format(asked), "" if only_names else asked, title)
    if wording.locale.startswith("en") and (outcome := outcome_clause(lead.text)):
        title = Heading(outcome, outcome, title)
    return Heading(asked, asked, title) if is_headline else title


def outcome_clause(sentence: str) -> str | None:
    """“Ana Ruiz, the harbour master, was sacked after an inquiry” gives “Ana Ruiz was sacked”."""
    verb = cues.OUTCOME.search(sentence)
    if verb is None or cues.SPEECH.search(sentence):
        return None
    subject = cues.without_asides(sentence[: verb.start()])
    subject = subject[start.end() :] if (start := _CLAUSE_START.match(subject)) else subject
    subject = re.sub(r" on \w+day(?= $)", "", subject)
    end = _CLAUSE_END.search(sentence, verb.end())
    clause = subject + sentence[verb.start() : end.start() if end else None]
    parts = clause.split()
    whole = "," not in subject and clause[:1].isupper() and parts[-1].lower() not in STOP_WORDS
    has_object = len(clause) > len(subject) + len(verb[0]) or re.search(r"(?:was|were|been) $", subject)
    return clause if whole and has_object and 4 <= len(parts) <= 14 and not _HEDGE.search(clause) else None


def speakers_heading(passages: Sequence[Passage], used: set[str], wording: Wording) -> Heading | None:
    """Names who speaks in most of these passages. `used` holds the terms that headings have had."""
    speakers = _fresh(Counter(passage.speaker for passage in passages if passage.speaker), used)
    spoken = [passage.text for passage in passages if passage.speaker in speakers]
    if not spoken or 2 * len(spoken) < len(passages):
        return None
    witnesses = [name for name in speakers if any(p.speaker == name and "testified" in p.text for p in passages)]
    names = witnesses or speakers
    used.update(terms(" ".join(names)))
    pattern = wording.testified if witnesses else wording.said
    return Heading(pattern.format(_listed(names, wording)), _claimed(names, passages))


def dated_heading(
    day: str, passages: Sequence[Passage], tags: Collection[str], used: set[str], wording: Wording
) -> Heading | None:
    """The day, and whom or what these passages name most."""
    known = [*filter(None, (passage.speaker for passage in passages)), *tags]
    mentions = {name: sum(_mentions(passage, name) for passage in passages) for name in known}
    # One mention is enough for a full name, but not for a word.
    names = _fresh(Counter({name: n for name, n in mentions.items() if n > (0 if " " in name else 1)}), used)
    if not names:
        return None
    used.update(terms(" ".join(names)))
    return Heading(wording.dated.format(day, _listed(names, wording)), _claimed(names, passages))


def borrowed_heading(passages: Sequence[Passage], used: Collection[str], wording: Wording) -> Heading | None:
    """The headline over most of these passages, as a quotation, if it says what happened and is still true."""
    for source, count in Counter(passage.source for passage in passages).most_common():
        part = max(re.split(r": | [|—–-] |【.*?】", source.title), key=len)
        part = part if length_in_words(part) > 5 else source.title
        plain = not any(cue.search(part) for cue in (cues.ASIDE, cues.AHEAD, cues.ONGOING, _ABOUT_THE_ARTICLE))
        own = set(terms(part)).difference(used)
        fits = 2 * len(own.intersection(terms(" ".join(passage.text for passage in passages)))) > len(own)
        if plain and fits and 2 * count >= len(passages) and 4 <= length_in_words(part) <= 16:
            return quoted_headline(replace(source, title=part), wording)
    return None


def quoted_headline(source: Reference, wording: Wording) -> Heading:
    return Heading(wording.headline.format(marked(source.title, wording), source.outlet))


def _listed(names: Sequence[str], wording: Wording) -> str:
    return wording.both.format(*names) if len(names) == 2 else names[0]


def _claimed(names: Sequence[str], passages: Sequence[Passage]) -> str:
    """A speaker's first name may come from elsewhere in the article."""
    return ", ".join(name if any(name in passage.text for passage in passages) else name.split()[-1] for name in names)


def _fresh(counts: Counter[str], used: set[str]) -> list[str]:
    """The two commonest that no heading has named yet."""
    names: list[str] = []
    for name, _ in counts.most_common():
        if len(names) < 2 and not set(terms(name)) & used.union(*map(terms, names)):
            names.append(name)
    return names


def _mentions(passage: Passage, tag: str) -> bool:
    return tag in passage.text or tag == passage.speaker
