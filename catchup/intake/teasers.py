"""Whether a feed gave only a teaser, and whether a page's text is really the article."""

import re

from catchup.text.terms import length_in_words, terms

SHORT_POST = 100  # words
SHORT_SUMMARY = 200
LONGEST_WALL = 400
LINK_BACK = 15  # what a feed may add to the whole text, such as “this post first appeared on”

_CUT_OFF = re.compile(
    r"…\W{0,3}$|\.\.\.\W{0,3}$|\[…\]|\[\.\.\.\]"
    r"|(?:read (?:more|on|the (?:full|rest|whole|entire))|continue reading|keep reading|weiterlesen|lire la suite"
    r"|leer más|seguir leyendo|leia mais|continua a leggere|читать далее|続きを読む|阅读全文|閱讀全文)[^\n.]*\.?$"
)
_WALL = re.compile(
    r"\bcookies?\b|\bconsent\b|privacy (?:policy|settings|choices)|legitimate interest|accept all|javascript"
    r"|ad ?block|captcha|(?:are|not) a (?:robot|human)|you are human|your browser|unusual (?:traffic|activity)"
    r"|access denied|not found|(?:no longer|not) available|error \d{3}|\b40[34]\b|under maintenance"
    r"|\bsubscri(?:be|bers?|ption)\b|\b(?:sign|log) ?in\b|free (?:account|articles?|trial)|to (?:continue|keep) reading"
    r"|einwilligung|zustimm|\babonn|suscr[ií]b|assinante|会員|ログイン|見つかりません|订阅|登录",
    re.I,
)


def is_teaser(text: str, *, is_summary: bool) -> bool:
    if length_in_words(text[:2000]) < (SHORT_SUMMARY if is_summary else SHORT_POST):
        return True
    return any(_CUT_OFF.search(line[-120:].lower()) for line in text.rsplit("\n", 2)[-2:])


def is_the_article(page: str, title: str, from_feed: str) -> bool:
    """False for a consent wall, a paywall, an error page, and anything that says less than the feed did."""
    length = length_in_words(page)
    if not page or length < 0.95 * length_in_words(from_feed) - LINK_BACK:
        return False
    expected = set(terms(f"{title} {from_feed}"))
    overlap = len(expected & set(terms(page))) / max(1, len(expected))
    added = [line for line in page.split("\n") if line not in from_feed]
    # An article about cookies may speak of them.
    walled = [line for line in added if any(sign.lower() not in from_feed.lower() for sign in _WALL.findall(line))]
    wall_share = length_in_words(" ".join(walled)) / max(1, length_in_words(" ".join(added)))
    if length > LONGEST_WALL:
        return overlap >= 0.5 or (wall_share < 0.4 and (overlap >= 0.1 or len(expected) < 5))
    return wall_share < 0.4 and overlap >= 0.25
