"""An article's real prose, without the furniture around it: bylines, captions, headings and the outlet's own notices."""

import re
from collections.abc import Iterator
from itertools import groupby

from catchup.text.sentences import Sentence, split_sentences
from catchup.text.terms import length_in_words

SHORTEST = 4  # words
SHORT_PARAGRAPH = 600  # characters; a notice in one of these makes the whole of it a notice


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.VERBOSE)


_AGENCY = (
    r"(?:AP|AFP|Reuters|REUTERS|Getty|GETTY|EPA|PA|Bloomberg|Shutterstock|Alamy|Unsplash|Pexels|iStock|Flickr|NASA)"
)
_CAPTION = _any_of(
    r"Getty\ Images | AP\ Photo | toggle\ caption | hide\ caption | Enlarge\ this\ image | FILE\ (?:PHOTO|[-–—])",
    r"(?:Photo(?:graph)?|Image|Picture|Illustration|Screenshot|Credit|Foto|Bild)s?(?:\ credits?)?\ ?(?::|\ by\ [A-Z])",
    rf"/\ ?{_AGENCY}\b | \({_AGENCY}\)\W*$ | REUTERS/ | \((?:file\ photo|[Pp]ictured|left|right|centre|center|L|R)\)",
    r"\((?:Photo|Image|Screenshot|Courtesy|[Pp]ictured)\b | ,\ (?:left|right|centre|center),\ | [Pp]ictured\ (?:above|below|here)",
    r"^In\ this\ .{0,40}(?:photo|image)\b | \b(?:speaks|poses|arrives|attends|gestures|looks\ on)\ .*\ \d\d?,\ 20\d\d\b | JUST\ WATCHED",
    r"[（(](?:写真|撮影|画像|图片|图)[：:=＝／] | \{\{ | pic\.twitter\.com | \(@\w+\)\ [A-Z][a-z]+\ \d",
)
# Searched in lower case, with quotations taken out: what somebody said is news, whatever it was.
_NOTICE = _any_of(
    r"\b(?:click|tap|sign\ up|subscribe|register|listen|apply)\ here\b | your\ (?:inbox|email\ address)",
    r"\b(?:our|my|this)\ (?:[\w-]+\ ){0,3}(?:newsletters?|podcast|privacy\ policy|journalism|coverage|readers|stories)\b",
    r"affiliate\ links? | (?:earn|receive)\ (?:an?\ )?(?:small\ |affiliate\ )?commission | promo\ code | by\ signing\ up",
    r"all\ rights\ reserved | © | \bcopyright\ (?:\(c\)\ ?)?\d{4} | \w@\ ?[\w-]+\.[a-z]{2} | terms\ (?:and\ conditions\ )?apply",
    r"\bcontributed(?:\ (?:reporting|to\ this)|\.$) | (?:additional\ reporting|editing)\ by\ | reprint\ permission",
    r"\bthis\ (?:article|story|post|report|column|piece|interview|content)\ (?:was|has\ been|is|first|originally|will\ be|may|contains)\b",
    r"appeared\ first\ on | (?:opinions|views)\ expressed | editor['’]?s['’]?\ note | \b(?:we|site)\ uses?\ cookies",
    r"enable\ javascript | your\ browser\ does | recaptcha | free\ trial | for\ subscribers | to\ continue\ reading | this\ article\ for\ free",
    r"お問い?合わ?せ | ご了承 | ご応募 | ご覧(?:ください|下さい) | 無断(?:転載|複製) | 会員登録 | 有料会員 | メールマガジン | 続きを読む",
    r"関連(?:記事|リンク|情報|サイト) | (?:詳しく|詳細|続き|記事)は(?:こちら|コチラ) | 記事執筆 | 当選[者はの] | 责任编辑 | 版权所有 | 扫码 | 무단\ ?전재",
    r"jetzt\ abonnieren | lesen\ sie\ (?:auch|mehr) | abonnez-vous | lire\ aussi | suscríbete | leia\ (?:também|mais)",
)
_CALL_TO_ACT = _any_of(
    r"(?:Please\ )?(?:Sign\ [Uu]p|Subscribe|Log\ in|Click|Donate|Scroll\ down|Check\ (?:it\ )?out|Stay\ (?:tuned|up\ to\ date))\b",
    r"(?:Follow|Join|Support|Contact|Email|Tell|Let)\ (?:us|our|me\ on|him|her|them\ on)\b | Follow\ .{0,80}\ (?:on|for)\ ",
    r"(?:Read|Learn|See|Watch|Find\ out|Get)\ (?:[Mm]ore|also|our|the\ (?:full|latest|best)|all\ of|breaking)\b",
    r"Visit\ .{0,40}(?:homepage|\.com) | Welcome\ (?:back\ )?to\ | Thank(?:s|\ you)\ for\ | Share\ this | Send\ (?:a\ )?(?:tip|letter)",
    r"(?:Listen\ to|Download|Watch)\ (?:this|the)\ .{0,30}(?:article|app|episode|video|below|above)",
)
_LABEL = _any_of(
    r"By[.:]?\ (?:[A-Z][\w.'’-]+,?\ ?|and\ ){2,8}(?:$|[|(]|for\ ) | (?:Last\ updated|Published|Updated|Posted)\ (?:at|on|by|\d)",
    # "MORE: …", or a caption's "Proud: …", but not "She said: …"
    r"[A-Z][\w'’-]*(?:\ [\w'’-]+){0,2}(?<!said|says|adds|rote)(?<!added|asked)(?<!matters):(?:\ ?[A-Z0-9.]|(?<=[A-Z]{2}:))",
    r"\d\d:\d\d\ [A-Z]{3}, | [■□◆◇●▼▲★☆※＜<→|] | 【[^】]*】$ | [(（\[].*[)）\]]$",
)
_BIOGRAPHY = re.compile(
    r"(?:[A-Z][\w.'’-]+ ){2,4}(?:\(@\w+\) )?(?:is|was) (?:an? |the )?(?:[\w-]+ ){0,5}"
    r"(?i:writer|reporter|editor|journalist|columnist|correspondent|contributor|author|professor|fellow|host)\b"
)
_PLACE = r"[A-Z][\w.'’-]*(?:,?\ [A-Z][\w.'’-]*){0,4}"
_DATELINE = _any_of(
    rf"(?:{_PLACE}(?:\ \d\d?)?\ ?)?\((?:[A-Z][\w.]*\ ?){{1,4}}\)(?:\ ?[-–—:]+\ ?|(?<=[A-Z]{{2}}\))\ ?(?=[A-Z][a-z\ ]))",
    rf"[A-Z][A-Z.'’\ -]{{3,30}}(?:,\ {_PLACE})?\ ?(?:[–—]|--|\ -\ )\ ?(?=[A-Z\"“0-9])",
    r"【[^】]{1,24}】\ ? | [（(][^）)]{1,16}(?:CNN|通信|新聞|ロイター|연합뉴스)[）)]\ ? | [•・*–—-]\ ?(?!\d)",
)
_QUOTATION = re.compile(r'“[^”]*”|"[^"]*"|「[^」]*」')
_ENDING = re.compile(r"(?<!\.\.)[.!?。！？؟।։።♪][\s\"'”’»«“」』)）]*\Z")
_GLUED = re.compile(r"[a-z]{3}[A-Z][a-z]* .* MORE\b")  # the text of a pop-up card, run into the sentence


def body_sentences(text: str, language: str = "en") -> list[Sentence]:
    """The whole sentences that the author wrote as the article, each once, and each an exact part of the text."""
    kept: dict[str, Sentence] = {}
    for _, group in groupby(split_sentences(text, language), lambda sentence: sentence.paragraph):
        paragraph = list(group)
        for sentence in _prose(paragraph, text):
            kept.setdefault(sentence.text, sentence)
    return list(kept.values())


def is_notice(sentence: str) -> bool:
    """Whether this is the outlet speaking of itself, or asking something of the reader."""
    return bool(_CALL_TO_ACT.match(sentence) or _NOTICE.search(_QUOTATION.sub("", sentence).lower()))


def _prose(paragraph: list[Sentence], text: str) -> Iterator[Sentence]:
    start, end = paragraph[0].start, paragraph[-1].end
    furniture = [bool(_CAPTION.search(sentence.text)) or is_notice(sentence.text) for sentence in paragraph]
    near_the_end = start > 0.8 * len(text)
    if (any(furniture) and end - start < SHORT_PARAGRAPH) or (near_the_end and _BIOGRAPHY.match(text, start)):
        return
    broken_line = text[max(0, start - 3) : start].rstrip().endswith(("、", "，"))
    for sentence, unwanted in zip(paragraph, furniture, strict=True):
        if not unwanted and not (broken_line and sentence.start == start):
            sentence = _without_dateline(sentence)
            if _is_whole(sentence.text):
                yield sentence


def _without_dateline(sentence: Sentence) -> Sentence:
    dateline = _DATELINE.match(sentence.text)
    rest = sentence.text[dateline.end() :].lstrip() if dateline else sentence.text
    return Sentence(rest, sentence.end - len(rest), sentence.paragraph)


def _is_whole(sentence: str) -> bool:
    if length_in_words(sentence) < SHORTEST or not _ENDING.search(sentence[-8:]):
        return False
    first = sentence.split(maxsplit=1)[0]
    fragment = first.isascii() and first.islower() and first[0].isalpha() and len(first) < 20
    shouted = sentence.isascii() and sentence.isupper()
    return not (fragment or shouted or _LABEL.match(sentence) or (" MORE" in sentence and _GLUED.search(sentence)))
