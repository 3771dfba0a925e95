"""Whether a sentence can be understood without the one before it."""

import re

from catchup.writing.evidence.cues.events import CALENDAR
from catchup.writing.evidence.cues.parts import narration
from catchup.writing.evidence.cues.patterns import cue, words

_THIS = "this(?! (?:week|month|year|morning))"
_LEANS_BACK = cue(
    r"^\W*"
    + words(
        "and, but, or, so, yet, still, however, also, then, thus, instead, meanwhile, moreover, furthermore, plus, "
        "nevertheless, nonetheless, besides, additionally, in addition, in fact, in other words, in response, sure, "
        "in turn, for example, as a result, as such, even so, (?:by|in) (?:contrast|comparison), indeed, similarly, "
        "on the other hand, likewise, otherwise, later, afterwards?, again, finally, (?:first|now)(?=,), second, "
        f"third, another, others?, both, neither, either, such, {_THIS}, that, it, its, there, here, which, because, "
        "specifically, interestingly, eventually, as an example, in short, not (?:only|in), (?:by|since) then, "
        "(?:at|around) (?:the same|that|the) time, at one point, in another, among the, accompanying, what followed, "
        "about that, as a reminder, the (?:latter|former(?= (?:is|was))|same|two|pair)"
    ),
    words("such an?, these, those, aforementioned, of said, for instance, something similar"),
    r"^(?-i:[A-Z][a-z]+ed|Made|Cut|Laid) (?:\d|(?:it|its|off|that|plans)\b|(?-i:[A-Z][a-z]+ \d))",  # a list's entry
    r"\b(?:to|on|of|about|with|for|did|do) (?:that|this)[,.]|\bthe following \w+,",
    r"^[^,]{0,40}, (?:however,|for example,|though[,:]|too,|meanwhile,|that |this |it )",
    rf"^[^:]{{0,24}}:|^\d+[.)] |^[^,]{{0,24}} (?:(?:later|earlier),|(?:{_THIS}|that)\b[^,]{{0,20}},)",
    "^(?:しかし|だが|また|そして|さらに|一方|ただ|なお|でも|ちなみに|つまり|代わって|[こそ][のれうこ]|[こそ]んな|彼)",
    "^同(?!時|性|志|盟|様|期|僚)[一-龥ァ-ー]",
)
# What stands in for a name or a thing that an earlier sentence gave. A reader may guess it, but may guess wrong.
STANDS_IN = cue(
    r"^(?-i:The(?: [a-z\d][\w’'-]*,?){4}|The [a-z]+,|[^,]{0,40} also )",
    r"(?:^|^[^,]{0,60}, |“” )the (?:[\w’'-]+ ){0,4}?"
    + words(
        "singer, star, player, actor, actress, executive, company, firm, startup, giant, magazine, outlet, group, "
        "couple, tweet, post, statement, comments, remarks, case, suit, move, jab, letter, video, episode, concert, "
        "agency, announcement, claim, development, decision, duo, official, memos, witnesses, regulator, draft"
    )
    + r"(?! (?:of|against|between|by|from)\b)",
    r"\bin response to the \w+ (?!of)",
    r"^(?:during|in|at|after|following) the \w+,|\bthe (?:latter|following (?:day|week|month|year))\b",
    "、[こそ]の[一-龥ァ-ー]|^[^はが]*[ぁ-ん]。$|^今回",  # "this match", or no subject
)
GOES_ON = cue(r"(?:“” ?)?" + words("he, she, his, her, as a result, however"), "彼|同[社氏]")
# A sentence that has to work up to its subject is seldom the one with the news.
WORKS_UP = cue(r"^(?:when|while|as|if|what|whether|from|with|to|(?!during|according|following)\w+ing|\w+ly) [^,]*,")
NAME_INSIDE = re.compile(r"(?<=\S )[A-Z]")
_PRONOUN = cue(words("he, she, him, his, her, they, them, their"))
_OBJECT = re.compile(r"him|them|her[,.]")
_PLURAL = re.compile(r"[^'’s]s\b(?! that)| and |(?:people|police|men|children)\b")
_UNNAMED_SPEAKER = re.compile(r"[,”] (?:he|she|they) \w+|(?:\bsaid|“”,?) the (?:official|person|source)s?\b")
_OPENING_PHRASE = cue(
    r"\W*"
    + words("in, on, at, after, before, when, while, as, during, asked, by, for, with, if, since")
    + r"|(?:even|now|earlier|(?:more )?recently|despite|last \w+)\b"
)


def opens_with_a_phrase(sentence: str) -> bool:
    """As "On Monday" or "After the vote", in place of its subject."""
    return bool(_OPENING_PHRASE.match(sentence))


def dangles(sentence: str) -> bool:
    """Whether it needs the sentence before it, for a "he", a "however" or to say who is speaking."""
    told = narration(sentence)
    if _LEANS_BACK.search(told) or _UNNAMED_SPEAKER.search(told) or not re.search(r"\w", told):
        return True
    pronoun = _PRONOUN.search(told)
    if pronoun is None:
        return False
    before = CALENDAR.sub("", told[: pronoun.start()])
    if not re.search(r"\w", before) or (pronoun[0].lower() == "they" and not _PLURAL.search(before)):
        return True
    # "Ruiz called him" needs a second name, as "In court, he" needs a first.
    needs_a_name = _OBJECT.match(told, pronoun.start()) or opens_with_a_phrase(before)
    return bool(needs_a_name) and not NAME_INSIDE.search(before)
