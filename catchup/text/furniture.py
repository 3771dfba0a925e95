"""What the parts of a page look like that are not the article's prose."""

import re


def _any_of(patterns: str) -> str:
    """Patterns are written one a line, or with a spaced bar between them."""
    return "|".join(pattern for line in patterns.strip().splitlines() for pattern in line.strip().split(" | "))


_AGENCY = "(?:AP|AFP|Reuters|REUTERS|Getty|GETTY|EPA|PA|Bloomberg|Shutterstock|Alamy|Unsplash|Pexels|iStock|NASA)"
_PLACE = r"[A-Z][\w.'’-]*(?:(?:,? |/)[A-Z][\w.'’-]*){0,4}"

CAPTION = re.compile(
    _any_of(
        rf"""
        Getty Images | AP Photo | REUTERS/ | FILE (?:PHOTO|[-–—]) | JUST WATCHED
        / ?{_AGENCY}\b | \({_AGENCY}\)\W*$ | \|(?<= \|) (?:{_AGENCY}\b|[A-Z][\w ]{{1,30}}$)
        toggle caption | hide caption | Enlarge this image | In this .{{0,40}}(?:photo|image)\b
        Photo(?:graph)?s?(?: credits?)? ?(?::| by [A-Z]) | Images?(?: [Cc]redits?)?: | Credits?: | Foto: | Bild:
        Picture: | Illustration(?::| by [A-Z]) | Screenshot(?::| by [A-Z])
        \((?:file photo|left|right|centre|center|L|R)\) | \((?:Photo|Image|Screenshot|Courtesy|[Pp]ictured)\b
        , (?:left|right|centre|center),\s | pictured (?:above|below|here)
        \ (?:speaks|poses|arrives|attends|gestures|looks on) .{{0,200}} \d\d?, 20\d\d\b
        \((?:写真|撮影|画像)[：:=＝／] | （(?:写真|撮影|画像|图片|图)[：:=＝／]
        \{{\{{ | pic\.twitter\.com | \(@\w+\) [A-Z][a-z]+ \d
        """
    )
)

# The outlet speaking of itself. Searched for in lower case.
NOTICE = re.compile(
    r"\b(?:"
    + _any_of(
        r"""
        (?:click|tap|sign up|subscribe|register|listen|apply) here\b | your (?:inbox|email address|browser does)
        (?:our|my|this) (?:[\w-]+ ){0,3}(?:newsletters?|podcast|privacy policy|journalism)\b
        our (?:[\w-]+ ){0,3}(?:coverage|readers|stories)\b | or subscribe to | by signing up | for subscribers
        affiliate links? | (?:earn|receive) (?:an? )?(?:small |affiliate )?commission | promo code | free trial
        all rights reserved | copyright (?:\(c\) ?)?\d{4} | terms (?:and conditions )?apply | reprint permission
        contributed(?: reporting| to this|\.$) | additional reporting by | editing by | appeared first on
        this (?:article|story|post|column|interview) (?:was|has been|is|first|originally|will be|may|contains|for)\b
        (?:opinions|views) expressed | editor['’]?s['’]? note | (?:we|site) uses? cookies | enable javascript
        recaptcha | text size\b.*text size | articles? for later | to continue reading
        jetzt abonnieren | lesen sie (?:auch|mehr) | abonnez-vous | lire aussi | suscríbete | leia (?:também|mais)
        """
    )
    + r")|©|@(?<=\w@) ?[\w-]+\.[a-z]{2}"
)
UNSPACED_NOTICE = re.compile(
    _any_of(
        r"""
        お問い?合わ?せ | ご了承 | ご応募 | ご覧(?:ください|下さい) | 無断(?:転載|複製) | 会員登録 | 有料会員
        メールマガジン | 続きを読む | 関連(?:記事|リンク|情報|サイト) | (?:詳しく|詳細|続き|記事)は(?:こちら|コチラ)
        記事執筆 | 当選(?:された|の(?:ご連絡|発表)|は発送) | 责任编辑 | 版权所有 | 扫码关注 | 무단 ?전재
        """
    )
)

# The rest are matched at the start of a sentence.
CALL_TO_ACT = re.compile(
    _any_of(
        r"""
        (?:Please )?(?:Sign [Uu]p|Subscribe|Log in|Click|Donate|Scroll down|Check (?:it )?out|Stay tuned)\b
        (?:Follow|Join|Support|Contact|Email|Tell) (?:us|our|me on|him on|her on|them on)\b | Let us know
        Follow .{0,80} (?:on|for)\s | Visit .{0,40}(?:homepage|\.com) | Welcome (?:back )?to\s | Stay up to date
        (?:Read|Learn|See|Watch|Find out|Get) (?:[Mm]ore|also|our|the (?:full|latest|best)|all of|breaking)\b
        Thank(?:s| you) for (?:reading|signing|subscribing|your) | Share this | Send (?:a )?(?:tip|letter)
        (?:Listen to|Download|Watch) (?:this|the) .{0,30}(?:article|app|episode|video|below|above)
        """
    )
)

# A byline, a time, an aside, or a label such as "MORE:" or a caption's "Proud:", but not "She said:".
LABELLED = re.compile(
    _any_of(
        r"""
        By[.:]? (?:[A-Z][\w.'’-]+,? |and ){1,8}[\w.'’-]+(?:$| [|(]| for )
        (?:Last updated|Published|Updated|Posted) (?:at|on|by|\d) | \d\d:\d\d [A-Z]{3},
        [A-Z][\w'’-]*(?: [\w'’-]+){0,2}(?<!said|says|adds|rote)(?<!added|asked)(?<!matters):(?: ?[A-Z.]| \d)
        [A-Z ]{3,20}: | [■□◆◇●▼▲★☆※＜<→|] | [(（\[].*[)）\]]$
        """
    )
)

BIOGRAPHY = re.compile(
    r"(?:[A-Z][\w.'’-]+ ){2,4}(?:\(@\w+\) )?(?:is|was) (?:an? |the )?(?:[\w-]+ ){0,5}"
    r"(?i:writer|reporter|editor|journalist|columnist|correspondent|contributor|author|professor|fellow|host)\b"
)

# What comes before the sentence proper: "OSLO (AP) — ", "【東京】", a bullet.
DATELINE = re.compile(
    _any_of(
        rf"""
        (?:{_PLACE}(?: \d\d?)? ?)?\((?:dpa|(?:[A-Z][\w.]*+ ?){{1,4}})\) ?[-–—:]+
        (?:{_PLACE} )?\((?:CNN|AP|AFP)\)(?= ?(?:[A-Z][a-z ]|["“]))
        [A-Z][A-Z.'’ -]{{3,30}}(?:, {_PLACE})? ?(?:[–—]|--| - )(?= ?[A-Z"“0-9])
        【[^】]{{1,24}}】 | [（(][^）)]{{0,16}}(?:CNN|通信|新聞|ロイター|연합뉴스)[）)]
        [•・*–—-](?!\d) | (?:Advertisement|ADVERTISEMENT|Loading)(?= [A-Z“"])
        """
    )
)

# A row of a table, shouting, or a pop-up card about a person that has run into the text.
GARBLED = re.compile(
    _any_of(
        r"""
        \ (?:[A-Z\d$@/+%.'"-]+ ){7} | \ [A-Z]{3,} [A-Z]{3,} \d+\w* [A-Z]{3,}
        \ ([A-Z]\w+) (?:[A-Z(][\w.()]* ){1,4}\1[A-Z]
        """
    )
)
