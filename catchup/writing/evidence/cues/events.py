"""Whether a sentence tells of what has happened, how things stand or what is to come."""

import re

from catchup.text.calendar import ANY_MONTH
from catchup.writing.evidence.cues.patterns import cue, words

REVERSAL = cue(
    words("reinstated, rehired, returned as"),
    r"\b(?:agreed|reached an agreement)\b[^,.]{0,40} to (?:return as|reinstate)\b",
)
LAST_WORD = cue(
    REVERSAL.pattern,
    words("found (?:not )?guilty, convicted, acquitted, won (?:[a-z]+ )?acquittal, sentenced, sworn in, died"),
    words("overturned, struck down, signed into law"),
    r"\b(?:jury|jurors) (?:\w+ ){0,4}(?:decided|found|ruled|sid(?:ed|ing))\b",
    r"\bvoted (?:\S+ ){0,3}to (?:acquit|convict)",
    "有罪判決|無罪判決|死去|成立した",
)
# For searching: one of these is in most reports of a last word.
ENDINGS = ("guilty", "convicted", "acquitted", "sentenced", "verdict", "reinstated", "overturned", "died", "判決")
OUTCOME = cue(
    LAST_WORD.pattern,
    words(
        "resigned, stepped down as, ousted, sacked, elected, won(?!['’]t), defeated, approved, passed, vetoed, ruled, "
        "upheld, rejected, settled, pleaded guilty, acquired, filed for bankruptcy, called off, reopened, voted, "
        r"(?:reached|struck|clinched) an? (?:\w+ )?(?:deal|agreement|settlement)"
    ),
    r"\b(?:agreed to|signed) (?:an?|the) (?:\S+ ){0,4}(?:contract|deal)\b",
    r"\bfired(?= as\b| from| by| its| on \w+day| (?-i:[A-Z])|[,.]|$)",
    "辞任した|解任(?:した|され)|当選した|優勝した|可決|合意した|和解した|買収した|再開した",
)
# In what comes before an outcome, these make it something that has not happened, or only a description.
SUPPOSED = cue(
    words("if, unless, whether, could, would, may, might, should, will, to be, to have, once, until, who, which"),
    r"\b(?:the|an?|had|be|being|not|never) $|\b(?:after|before|since)\b[^,]*$|場合|かもしれ|なら",
)
DEED = cue(
    r"\b(?-i:[a-z]+[^e\W]ed)\b",
    words(
        "agreed, took, gave, made, won, lost, left, began, sent, met, led, paid, sold, bought, fell, rose, hit, held, "
        "became, struck, beat, drew, shot, withdrew, threw, broke, quit"
    ),
)
PAST = cue(
    DEED.pattern,
    r"\b(?:has|have) (?:\w+ )?(?:been|gone|taken|given|seen|done|become|begun)\b",
    words(
        "was, were, had, did, said, told, went, came, got, saw, found, wrote, spoke, ran, spent, heard, kept, brought, "
        "thought, sought, stood, knew, chose, grew, flew, built, caught, fought, fled, felt, drove, sank, stole, "
        "swore, tore, swept, dealt, upheld, overtook"
    ),
    "[たっん][。」]|だった",
)
LOOKS_BACK = cue(r"\b(?:last (?:month|spring|summer|autumn|fall|winter)|earlier this year|(?-i:[Ii]n [A-Z][a-z]+,))")
HISTORY = cue(
    words(
        r"last year, years? (?:ago|earlier), months ago, previously, originally, founded, (?:in|since) (?:19|20)\d\d"
    ),
    "昨年|去年|年前|かつて|以前",
)
STATE = cue(words("is, are, (?:has|have) (?:an?|the|no|to), seems?, continues?, looks?, will, would, can, could, may"))
FOR_THE_MOMENT = cue(words("currently, now, so far, thus far, (?:not|has|have) yet, at present"), "現在|現時点")
ONGOING = cue(
    FOR_THE_MOMENT.pattern,
    words(
        r"(?:is|are) (?:\w+ly |now |still )?(?:\w+ing|on trial|accused|charged|under|in talks), faces?, remains?, "
        "could, would, may, might, ongoing, pending, unclear, starts"
    ),
    "ている。|ています。|調査中",
)
RUMOUR = cue(words(r"reportedly, rumou?r\w*, linked (?:to|with), likely, projected, predicted, a source, sources"))
AHEAD = cue(
    words(
        "will, (?:is|are) (?:expected|set|scheduled|due|slated|poised|likely|going) to, plans? to, upcoming, soon, "
        "this weekend, tomorrow, next (?:week|month|year), later this (?:week|month|year), has yet to, awaits?, "
        "if convicted"
    ),
    r"['’]ll\b|\bwon['’]t\b|予定|見通し|見込み|今後|来週|来月|来年",
)
WEEKDAY = re.compile(r"\b[A-Z]\w{2,5}day\b")
CALENDAR = re.compile(rf"\b(?:\w+day|{ANY_MONTH})\b")
