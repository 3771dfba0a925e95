"""What the wording of a news sentence gives away, in English and Japanese."""

import re


def _cue(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


def _words(alternatives: str) -> str:
    return rf"\b(?:{'|'.join(alternatives.split(', '))})\b"


_QUOTATION = re.compile(r'“[^”]*”|"[^"]*"|「[^」]*」|(?<!\w)‘.*?’(?!\w)')

OUTCOME = _cue(
    _words(
        "found (?:not )?guilty, convicted, acquitted, sentenced, resigned, stepped down, fired, ousted, sacked, "
        "reinstated, rehired, returned as, died, elected, won, defeated, approved, passed, signed, vetoed, adopted, "
        "ruled, struck down, upheld, overturned, rejected, blocked, settled, (?:reached|struck|clinched) an?, "
        "acquired, filed for bankruptcy, called off, cancell?ed, withdrew, reopened, voted"
    ),
    "有罪判決|無罪判決|辞任した|解任(?:した|され)|死去|当選した|優勝した|可決|成立した|合意した|和解した|買収した|再開した",
)
SUPPOSED = _cue(
    _words("if, unless, whether, could, would, might, should, will, to be, once, until"), "場合|かもしれ|なら"
)
REPORTED_SPEECH = (
    "testified|said|says|told|argued|argues|wrote|admitted|denied|claimed|claims|explained|warned|insisted|recalled|"
    "acknowledged|alleged|added|responded|tweeted|accused|described"
)
SPEECH = _cue(rf"\b(?:{REPORTED_SPEECH}|according to)\b", "と(?:述べ|語[っる]|話し|説明し|コメント|証言|指摘)")
PAST = _cue(
    r"\b[a-z]{2,}[^e\W]ed\b",
    _words(
        "was, were, had, did, said, told, took, gave, made, went, came, got, saw, won, lost, left, found, began, "
        "wrote, sent, spoke, met, led, paid, sold, bought, fell, rose, hit, ran, held, became, agreed, spent, struck"
    ),
    "[たっん][。」]|だった",
)
AHEAD = _cue(
    _words(
        "will, (?:is|are) (?:expected|set|scheduled|due|slated|poised|likely|going) to, plans? to, upcoming, "
        "next (?:week|month|year), later this (?:week|month|year), has yet to, awaits?, if convicted"
    ),
    r"['’]ll\b|予定|見通し|見込み|今後|来週|来月|来年",
)
ONGOING = _cue(
    _words(
        r"(?:is|are) (?:\w+ly |now |still )?(?:\w+ing|on trial|accused|charged|under|in talks), faces?, remains?, "
        "currently, so far, thus far, could, may, might, ongoing, pending, for now, unclear, starts, begins"
    ),
    "ている。|ています。|調査中|現在",
)
HISTORY = _cue(
    _words(
        "last year, years? (?:ago|earlier), months ago, previously, originally, founded, (?:in|since) (?:19|20)\\d\\d"
    ),
    r"昨年|去年|年前|かつて|以前",
)
ASIDE = _cue(
    r"(?-i:\bI\b(?!\.)|\bus\b)",
    _words(
        "we, our, my, me, you, your, let['’]s, honestly, frankly, of course, obviously, apparently, perhaps, maybe, "
        "probably, seems?, kind of, sort of, pretty, really, anyway, well(?=,), oh, yeah, okay, lol, sadly, luckily"
    ),
    r"[?？!！]|^[(（]|でしょう|だろう|ですね|ですよ|かな。|ください|筆者|私[はがもの]|ましょう|のでは|皆さん|みなさん|あなた",
)
LEANS_BACK = _cue(
    r"^\W*"
    + _words(
        "and, but, or, so, yet, still, however, also, then, thus, instead, meanwhile, moreover, furthermore, plus, "
        "nevertheless, nonetheless, besides, additionally, in addition, in fact, in other words, in response, in turn, "
        "for example, for instance, as a result, as such, even so, by contrast, in contrast, on the other hand, indeed, "
        "similarly, likewise, otherwise, later, afterwards?, again, finally, second, third, another, others?, both, "
        "neither, either, such, this(?! (?:week|month|year|morning)), that, these, those, it, its, there, here, which, "
        "because, not only, at the same time, at one point, at the time, "
        "the (?:latter|former(?= (?:is|was))|same|two|pair)"
    ),
    r"^[^,]{0,40}, (?:however|though|too|meanwhile),|^[^,]{0,24} (?:this|that|these|those)\b[^,]{0,20},",
    "^(?:しかし|だが|また|そして|さらに|一方|ただ|なお|でも|それ|その"
    "|これ|この|そんな|こう|そう|そこ|ちなみに|つまり|同[社氏市町省]|彼)",
)
GOES_ON = _cue(r"(?:“” ?)?" + _words("he, she, his, her"), "彼|同[社氏]")
_PRONOUN = _cue(_words("he, she, him, his, her, they, them, their"))
_NAME_INSIDE = re.compile(r"(?<=\S )[A-Z]")
_OPENS_WITHOUT_A_NAME = _cue(
    r"\W*" + _words("in, on, at, after, before, when, while, as, during, asked, by, for, with, if, since")
)
_CALENDAR = re.compile(r"\b(?:\w+day|January|February|March|April|May|June|July|August|\w+ember|October)\b")


def narration(sentence: str) -> str:
    """The writer's own words: what somebody is quoted as saying may ask, exclaim and say "I"."""
    return _QUOTATION.sub("“”", sentence)


def has_whole_quotations(sentence: str) -> bool:
    return not re.search(r'[“”"「」]', _QUOTATION.sub("", sentence))


def dangles(sentence: str) -> bool:
    """Whether it needs the sentence before it, for a "he", a "however" or to say who is speaking."""
    told = narration(sentence)
    if LEANS_BACK.search(told) or not re.search(r"\w", told):
        return True
    pronoun = _PRONOUN.search(told)
    if pronoun is None:
        return False
    before = _CALENDAR.sub("", told[: pronoun.start()])
    if not re.search(r"\w", before):
        return True
    return bool(_OPENS_WITHOUT_A_NAME.match(before)) and not _NAME_INSIDE.search(before)
