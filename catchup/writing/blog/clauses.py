"""Cutting an English news sentence down to a line, where that loses nothing but detail."""

import re
from itertools import chain, islice

from catchup.text.terms import STOP_WORDS
from catchup.writing.evidence import cues

LONGEST_LINE = 14  # words

_ASIDE_BEFORE_THE_VERB = re.compile(r", [^,]{2,140},(?= (?:was|were|has been|has|have)?\s*$)")
_START = re.compile(r".*(?:, (?:when|as|after) |[:;] )|(?:On|In|Late|Earlier|Last|This) [^,]{3,40}, ")
_DAY = r"(?:on |late |early )?(?:[A-Z]\w+day|(?:last|this) (?:week|month|year|night|morning)|yesterday|today)"
_END = re.compile(
    rf"[,;:—(]\s?(?!\d)|(?<![A-Z])(?<![A-Z][a-z]{{2}})\.(?:\s|$)|\.$| {_DAY}\b"
    r"| (?:after|amid|following|despite|during|because|thanks to|that|which|who|when|where|while|as(?= an? )"
    r"|in an?|(?:at|in) (?:his|her|its|their)|(?:for|by) \w+ing|\w+ed (?:to|by|with|in))\b"
)
_DAY_BY_THE_VERB = re.compile(rf" {_DAY}(?: (?:morning|afternoon|evening|night))?(?= |$)")
_HEDGE = re.compile(r"(?i)\b(?:reportedly|allegedly|not|never|if|unless|may|might|could|would|will)\b|[“\"]|n['’]t")
_PRONOUN = re.compile(r"(?i)\b(?:he|she|it|they|him|them|himself|herself|themselves|also)\b")
_VERB = re.compile(rf"(?<=[\w,] )(?:{cues.DEED.pattern})")
_WHOLE_VERBS = frozenset(["started", "began", "opened", "ended", "resumed", "resigned", "died", "collapsed"])
_DESCRIBING = frozenset(["called", "named", "dubbed", "titled", "based", "owned", "led", "linked", "aimed", "related"])
_ANOTHER_VERB = re.compile(
    r"(?<!ly )(?<!\b[Tt]he )\b[a-z]+ed\b|\b[a-z]+s (?:the|an?)\b"
    r"|\b(?:is|are|was|were|has|have|had|who|that|which|to|as)\b"
)
# "Ruiz asked the court on Monday to…" and "Ruiz barred Lee, the captain, from…" cannot be cut before these.
_GOES_ON = re.compile(rf"(?: {_DAY}(?: [a-z]+(?:ing|noon|ight))?|, [^,]+,)? (?:to|from|that|of)\b")
_UNFINISHED = re.compile(
    r"(?:Mrs?|Ms|Dr|Sen|Rep|Gov|St|last|next|Good|Black|Super|(?:moment|hour|day|week|month|year)s|\w+ing|\w+ed|\w+ly"
    r"|\S+['’]s?|allegations?|comments?|remarks?|step|move|announcement|claims?)$"
)
_AMID_ADJECTIVES = re.compile(r"\b(?:the|an?) [a-z-]+, (?P<next>[a-z]+)(?<!ing) ")


def news_in_a_line(sentence: str) -> str | None:
    """“Ana Ruiz, the harbour master, was sacked after an inquiry” gives “Ana Ruiz was sacked”."""
    if cues.SPEECH.search(sentence):
        return None
    verbs = chain(cues.OUTCOME.finditer(sentence), islice(_VERB.finditer(sentence), 3))
    return next(filter(None, (_clause(sentence, verb) for verb in verbs)), None)


def _clause(sentence: str, verb: re.Match[str]) -> str | None:
    subject = _ASIDE_BEFORE_THE_VERB.sub("", sentence[: verb.start()])
    subject = _DAY_BY_THE_VERB.sub("", subject[start.end() :] if (start := _START.match(subject)) else subject)
    is_passive = bool(re.search(r"\b(?:was|were|been) $", subject))
    completion = _completion(verb[0], sentence[verb.end() :], is_passive)
    if completion is None or not _is_a_subject(subject):
        return None
    clause = subject + verb[0] + completion
    stands_alone = not (_HEDGE.search(clause) or _PRONOUN.search(clause))
    return clause[0].upper() + clause[1:] if stands_alone and 4 <= len(clause.split()) <= LONGEST_LINE else None


def _completion(verb: str, rest: str, is_passive: bool) -> str | None:
    """As much of what follows the verb as it needs, if the sentence can be cut there."""
    # In "the deal struck by Ruiz includes…", the verb only describes.
    if (rest.startswith(" by ") or verb in _DESCRIBING) and not is_passive:
        return None
    if day := _DAY_BY_THE_VERB.match(rest):
        rest = rest[day.end() :]
        if verb in _WHOLE_VERBS and rest.startswith(" to "):
            return ""
    end = _END.search(rest)
    completion = rest[: end.start() if end else None].rstrip()
    if not completion:
        return "" if is_passive or verb in _WHOLE_VERBS else None
    last = completion.split()[-1]
    is_cut_short = last.lower() in STOP_WORDS or _UNFINISHED.match(last) or _GOES_ON.match(rest, len(completion))
    pair = _AMID_ADJECTIVES.search(rest)
    amid_adjectives = pair and pair.start() < len(completion) < pair.end() and not _opens_a_clause(pair["next"])
    return None if is_cut_short or amid_adjectives else completion


def _opens_a_clause(word: str) -> bool:
    return word in STOP_WORDS or bool(_END.match(f" {word}"))


def _is_a_subject(words: str) -> bool:
    """A noun phrase and at most its auxiliaries. After "a" or "newly", a word in -ed only describes."""
    noun = re.sub(r"(?: (?:was|were|has|have|had|been|officially|unanimously))* $", "", words)
    last = noun.rpartition(" ")[2]
    has_a_verb = _ANOTHER_VERB.search(noun)
    opens_with_a_phrase = cues.opens_with_a_phrase(noun) or noun.startswith("This ")
    describes = last.lower() in STOP_WORDS or re.search(r"ly$|['’]s?$", last)
    is_vague = re.fullmatch(r"(?:The|An?) [^A-Z]*", noun) and len(noun.split()) > 3
    return bool(noun) and not (is_vague or "," in noun or has_a_verb or opens_with_a_phrase or describes)
