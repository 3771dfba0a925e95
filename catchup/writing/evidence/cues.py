"""What the wording of a news sentence gives away, in English and Japanese."""

import re


def _cue(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


def _words(alternatives: str) -> str:
    return rf"\b(?:{'|'.join(alternatives.split(', '))})\b"


_QUOTATION = re.compile(r'“[^”]*”|"[^"]*"|「[^」]*」|(?<!\w)‘.*?’(?!\w)')

LAST_WORD = _cue(
    _words(
        "found (?:not )?guilty, convicted, acquitted, sentenced, (?:jury|jurors) (?:decided|found|ruled|sided), "
        "reinstated, rehired, sworn in, returned as, overturned, struck down, signed into law, died"
    ),
    "有罪判決|無罪判決|死去|成立した",
)
OUTCOME = _cue(
    LAST_WORD.pattern,
    _words(
        "resigned, stepped down as, fired(?! back), ousted, sacked, elected, won(?!['’]t), defeated, approved, passed, "
        "vetoed, ruled, upheld, rejected, settled, acquired, filed for bankruptcy, called off, reopened, voted, "
        r"(?:reached|struck|clinched) an? (?:\w+ )?(?:deal|agreement|settlement)"
    ),
    "辞任した|解任(?:した|され)|当選した|優勝した|可決|合意した|和解した|買収した|再開した",
)
# In what comes before an outcome, these make it something that has not happened, or only a description.
SUPPOSED = _cue(
    _words("if, unless, whether, could, would, may, might, should, will, to be, to have, once, until, who, which"),
    r"\b(?:the|an?|had|be|being|not|never) $|\b(?:after|before|since)\b[^,]*$|場合|かもしれ|なら",
)
LOOKS_BACK = _cue(r"\b(?:last (?:month|spring|summer|autumn|fall|winter)|earlier this year|(?-i:[Ii]n [A-Z][a-z]+,))")
REPORTED_SPEECH = (
    "testified|said|says|told|argued|argues|wrote|admitted|denied|claimed|claims|explained|warned|insisted|recalled|"
    "acknowledged|alleged|responded|tweeted|accused|described"
)
SPEECH = _cue(rf"\b(?:{REPORTED_SPEECH}|according to)\b", "と(?:述べ|語[っる]|話し|説明し|コメント|証言|指摘)")
ON_THE_RECORD = _cue(
    _words("testified, admitted, argued, alleged, announced, confirmed, denied, told the (?:court|jury)")
)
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
        "now, currently, so far, thus far, could, would, may, might, ongoing, pending, for now, unclear, starts"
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
    r"(?<=[\u30a1-\u30fc\u4e00-\u9fff』）])。$|ますね|今回紹介",  # no verb, or a blogger's patter
    r"[?？!！]|^[(（]|でしょう|だろう|ですね|ですよ|かな。|ください|筆者|私[はがもの]|ましょう|のでは|皆さん|みなさん|あなた",
)
LEANS_BACK = _cue(
    r"^\W*"
    + _words(
        "and, but, or, so, yet, still, however, also, then, thus, instead, meanwhile, moreover, furthermore, plus, "
        "nevertheless, nonetheless, besides, additionally, in addition, in fact, in other words, in response, sure, "
        "in turn, for example, as a result, as such, even so, (?:by|in) (?:contrast|comparison), indeed, similarly, "
        "on the other hand, likewise, otherwise, later, afterwards?, again, finally, second, third, another, "
        "others?, both, neither, either, such, this(?! (?:week|month|year|morning)), that, it, its, there, here, "
        "which, because, not (?:only|in), (?:at|around) the same time, (?:by|since) then, at one point, at the time, "
        "in another, the (?:latter|former(?= (?:is|was))|same|two|pair)"
    ),
    _words("such an?, these, those, aforementioned, of said, for instance"),
    r"\b(?:to|on|of|about|with|for|did|do) (?:that|this)[,.]",
    r"^[^,]{0,40}, (?:however,|though[,:]|too,|meanwhile,|that |this |it )",
    r"^[^:]{0,24}:|^[^,]{0,24} (?:this(?! (?:week|month|year|morning))|that)\b[^,]{0,20},",
    "^(?:しかし|だが|また|そして|さらに|一方|ただ|なお|でも|ちなみに|つまり|[こそ][のれうこ]|[こそ]んな|同[社氏市町省]|彼)",
)
GOES_ON = _cue(r"(?:“” ?)?" + _words("he, she, his, her, as a result, however"), "彼|同[社氏]")
_PRONOUN = _cue(_words("he, she, him, his, her, they, them, their"))
_UNNAMED_SPEAKER = re.compile(r"[,”] (?:he|she|they) \w+")
_NAME_INSIDE = re.compile(r"(?<=\S )[A-Z]")
_OPENS_WITHOUT_A_NAME = _cue(
    r"\W*" + _words("in, on, at, after, before, when, while, as, during, asked, by, for, with, if, since")
)
_CALENDAR = re.compile(r"\b(?:\w+day|January|February|March|April|May|June|July|August|\w+ember|October)\b")


def narration(sentence: str) -> str:
    """The writer's own words: what somebody is quoted as saying may ask, exclaim and say "I"."""
    return _QUOTATION.sub("“”", sentence)


def has_whole_quotations(sentence: str) -> bool:
    return not re.search("[“”\"「」]|''", _QUOTATION.sub("", sentence))


def dangles(sentence: str) -> bool:
    """Whether it needs the sentence before it, for a "he", a "however" or to say who is speaking."""
    told = narration(sentence)
    if LEANS_BACK.search(told) or _UNNAMED_SPEAKER.search(told) or not re.search(r"\w", told):
        return True
    pronoun = _PRONOUN.search(told)
    if pronoun is None:
        return False
    before = _CALENDAR.sub("", told[: pronoun.start()])
    if not re.search(r"\w", before):
        return True
    if pronoun[0].lower() == "they" and not re.search(
        r"[^'’s]s\b(?! that)| and |(?:people|police|men|children)\b", before
    ):
        return True
    # "Ruiz called him" needs a second name, as "In court, he" needs a first.
    needs_a_name = pronoun[0] in ("him", "them") or bool(_OPENS_WITHOUT_A_NAME.match(before))
    return needs_a_name and not _NAME_INSIDE.search(before)


def without_asides(clause: str) -> str:
    """“Ana Ruiz, who ran the port, was” without what stands between the commas."""
    return re.sub(r", [^,]{2,140},(?= (?:was|were|has been|has|have)?\s*$)", "", clause)
