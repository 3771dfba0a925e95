"""Who is heard in a sentence: somebody in the news, the writer, or the outlet."""

from catchup.writing.evidence.cues.events import PAST
from catchup.writing.evidence.cues.parts import narration
from catchup.writing.evidence.cues.patterns import cue, words

REPORTED_SPEECH = (
    "testified|said|says|told|argued|argues|wrote|writes|admitted|denied|claimed|claims|explained|warned|insisted|"
    "recalled|acknowledged|alleged|responded|tweeted|accused|described"
)
SPEECH = cue(rf"\b(?:{REPORTED_SPEECH}|according to)\b", "と(?:述べ|語[っる]|話し|説明し|コメント|証言|指摘)")
ON_THE_RECORD = cue(
    words("testified, admitted, argued, alleged, announced, confirmed, denied, told the (?:court|jury)")
)
ASIDE = cue(
    r"(?-i:\bI\b(?!\.)|\bus\b)",
    words(
        "we, our, my, me, you, your, let['’]s, honestly, frankly, of course, obviously, apparently, perhaps, maybe, "
        "probably, seems?, kind of, sort of, pretty, really, anyway, well(?=,), oh, yeah, okay, lol, sadly, luckily"
    ),
    r"^(?:go|take|consider|imagine|remember|enter|note|think|look|forget|witness|recall|meet) (?-i:[a-z])|^well ",
    r"(?<=[\u30a1-\u30fc\u4e00-\u9fff』）])。$|[^ぁ-ん]に。$",  # no verb
    r"[?？!！]|^[(（]|でしょう|だろう|ですね|ですよ|かな。|ください|筆者|私[はがもの]|ましょう|のでは|皆さん|みなさん|あなた",
    "ますね|と思います|ですかね|今回紹介|紹介(?:します|したい)|てみ(?:た|ました|よう)。",
)
# The writer's verdicts, chatter and scene-setting, none of which is news.
COLOUR = cue(
    words(
        "certainly, definitely, indeed, simply, truly, clearly, surely, basically, literally, absolutely, totally, "
        "entirely, utterly, extremely, hugely, very, quite, arguably, essentially, precisely, hardly, "
        "far from, no doubt, "
        r"hilarious\w*, superb\w*, stunning\w*, incredibl\w+, miserabl\w+, terribl\w+, awful\w*, brilliant\w*, "
        "infamous, perfect, whirlwind, (?:good|bad) news, (?:feels?|felt|looks?|sounds?) like, as if, one imagines, "
        "at some point, needs? to, should, must, ought, would love, turns out, something, stuff, a bit, a lot"
    ),
    words(
        r"sat, seated, star(?:ed|ing) (?:at|into), glanc\w+, smil\w+, laugh\w*, grinn\w+, wore, nodd\w+, shrugg\w+, "
        r"pointing at, whisper\w*, sang, singing, chatting, cheering, (?:was|be) seen \w+ing, the sound of, atmosphere"
    ),
    r"n['’]t\b|\b(?:it|that|there|here|he|she|what|they)['’](?:s|re|ve|d)\b",
)
# In a headline: the article goes over what is known, or over many things.
OVERVIEW = cue(
    r"^(?:\d+ |what|how|why|here|more from|inside)",
    words("explained, updates?, live, to know, highlights, head to head, timeline, predictions?, takeaways"),
    words("tracker, rumou?rs, latest"),
)
# In a headline: several unrelated pieces of news, as in "Ruiz quits as mayor, Reefline buys a rival and Tarr wins".
MISCELLANY = cue(
    words(r"round-?up, wrap(?:-up)?(?=:|$), week in review, and more(?=\W*$), list of"),
    r"^(?-i:[A-Z]\S*(?: [A-Z]\S*)? [‘a-z][^,:]{8,},’? [A-Z][^,:]* [a-z]+s [^,:]*\band (?:more|[A-Z]\S* [a-z]+s)\b)",
)
_DATED_SCENE = cue(r", 20\d\d(?:, in (?-i:[A-Z])[\w ,]+)?\.$")
_DESCRIBING = cue(r", [a-z]+ed (?:in|by|with) [^,]+,")
_ABOUT_THE_REPORTING = cue(
    r"^from left|^(?-i:[A-Z]{5,} (?:[A-Z][a-z]* )+[a-z])|\bvideo length\b|^watch\b",
    r"\bhere(?: is| are|['’]s)\b|\b(?:has|have) (?:compiled|laid out all)\b|^apologies\b|^fast forward\b",
    r"[\ufe0f\U0001f300-\U0001faff]|\bpic\.twitter\.com/",  # an embedded post
    r"\bfirst (?:to )?report|\breported first\b",
    r"\b(?:requests?|reached|asked|calls?|available) (?:for|seeking) comment|\b(?:to|declined) comment\b",
)


def is_furniture(sentence: str) -> bool:
    """A caption, or a note on how the article was made."""
    scene = _DESCRIBING.sub("", sentence)
    is_caption = _DATED_SCENE.search(sentence) and not (PAST.search(scene) or SPEECH.search(scene))
    return bool(is_caption or _ABOUT_THE_REPORTING.search(narration(sentence)))
