"""Cutting an English news sentence down to a line, where that loses nothing but detail."""

import re
from itertools import chain, islice

from catchup.text.terms import STOP_WORDS
from catchup.writing.evidence import cues

LONGEST_LINE = 14  # words

_ASIDE_BEFORE_THE_VERB = re.compile(r", [^,]{2,140},(?= (?:was|were|has been|has|have)?\s*$)")
_START = re.compile(r".*(?:, (?:when|as|after) |[:;—] ?)|(?:On|In|Late|Earlier|Last|This) [^,]{3,40}, ")
_DAY = r"(?:on |late |early )?(?:[A-Z]\w+day|(?:last|this) (?:week|month|year|night|morning)|yesterday|today)"
_END = re.compile(
    rf"[,;:—(]\s?(?!\d)|(?<![A-Z])(?<![A-Z][a-z]{{2}})\.(?:\s|$)|\.$| {_DAY}\b"
    r"| (?:after|amid|following|despite|during|because|thanks to|that|which|who|when|where|while|as(?= an? )"
    r"|in an?|(?:at|in) (?:his|her|its|their)|(?:for|by) \w+ing|\w+ed (?:to|by|with|in))\b"
)
_DAY_BY_THE_VERB = re.compile(rf" {_DAY}(?: (?:morning|afternoon|evening|night))?(?= |$)")
_HEDGE = re.compile(r"(?i)\b(?:reportedly|allegedly|not|never|if|unless|may|might|could|would|will)\b|[“\"]|n['’]t")
_PRONOUN = re.compile(r"(?i)\b(?:he|she|it|they|him|them|himself|herself|themselves|also)\b")
_VERB = re.compile(
    r"(?<=\w )(?:[a-z]{2,}[^e\W]ed|agreed|took|gave|made|won|lost|left|began|sent|met|led|paid|sold|bought|fell|rose"
    r"|hit|held|became|struck|beat|drew|shot|withdrew|threw|broke|quit)\b|(?<=, )[a-z]{3,}ed\b"
)
_WHOLE_VERBS = frozenset(["started", "began", "opened", "ended", "resumed", "resigned", "died", "collapsed"])
_DESCRIBING = frozenset(["called", "named", "dubbed", "titled", "based", "owned", "led", "linked", "aimed", "related"])
_ANOTHER_VERB = re.compile(
    r"(?<!ly )(?<!\b[Tt]he )\b[a-z]+ed\b|\b[a-z]+s (?:the|an?)\b"
    r"|\b(?:is|are|was|were|has|have|had|who|that|which|to|as)\b"
)
_UNFINISHED = re.compile(r"(?:Mrs?|Ms|Dr|Sen|Rep|Gov|St|\w+ing|\w+ed|\w+ly)$")


def news_in_a_line(sentence: str) -> str | None:
    """“Ana Ruiz, the harbour master, was sacked after an inquiry” gives “Ana Ruiz was sacked”."""
    if cues.SPEECH.search(sentence):
        return None
    verbs = chain(cues.OUTCOME.finditer(sentence), islice(_VERB.finditer(sentence), 3))
    return next(filter(None, (_clause(sentence, verb) for verb in verbs)), None)


def _clause(sentence: str, verb: re.Match[str]) -> str | None:
    subject = _ASIDE_BEFORE_THE_VERB.sub("", sentence[: verb.start()])
    subject = subject[start.end() :] if (start := _START.match(subject)) else subject
    subject = _DAY_BY_THE_VERB.sub("", subject)
    rest = sentence[verb.end() :]
    rest = rest[day.end() :] if (day := _DAY_BY_THE_VERB.match(rest)) else rest
    needs_no_object = verb[0] in _WHOLE_VERBS
    end = (re.match(" to ", rest) if needs_no_object and day else None) or _END.search(rest)
    completion = rest[: end.start() if end else None].rstrip()
    clause = subject + verb[0] + completion
    # In "the deal struck by Ruiz includes…", the verb only describes.
    if (completion.startswith(" by ") or verb[0] in _DESCRIBING) and not re.search(r"\b(?:was|were|been) $", subject):
        return None
    if not _is_a_subject(subject) or _HEDGE.search(clause) or _PRONOUN.search(clause):
        return None
    is_passive = re.search(r"\b(?:was|were|been) $", subject)
    last = clause.split()[-1]
    is_finished = completion and last.lower() not in STOP_WORDS and not _UNFINISHED.match(last)
    # "Ruiz announced that" and "the plan that Ruiz backed failed" cannot be cut there.
    cut_short = end and end[0].strip() in ("that", "who", "which") and len(completion.split()) < 3
    fits = 4 <= len(clause.split()) <= LONGEST_LINE and not cut_short
    return (
        clause[0].upper() + clause[1:]
        if fits and (is_finished or ((is_passive or needs_no_object) and not completion))
        else None
    )


def _is_a_subject(words: str) -> bool:
    """A noun phrase and at most its auxiliaries. After "a" or "newly", a word in -ed only describes."""
    noun = re.sub(r"(?: (?:was|were|has|have|had|been|officially|unanimously))* $", "", words)
    last = noun.rpartition(" ")[2]
    has_a_verb = _ANOTHER_VERB.search(noun)
    opens_with_a_phrase = re.match(r"(?i)(?:this|in|on|at|after|before|when|while|with|for|by|since|during)\b", noun)
    describes = last.lower() in STOP_WORDS or re.search(r"ly$|['’]s?$", last)
    return bool(noun) and not ("," in noun or has_a_verb or opens_with_a_phrase or describes)
