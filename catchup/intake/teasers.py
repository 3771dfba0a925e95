"""Whether a feed gave only a teaser, and whether a page's text is really the article."""

import re

from catchup.text.terms import has_cjk, length_in_words, terms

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
    r"|einwilligung|zustimm|\babonn|suscr[ií]b|assinante|会員|ログイン|見つかりません|订阅|登录"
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
    known = f"{title}\n{from_feed}".lower()
    # In a language whose stop words are not known here, the short words would match any page.
    expected = {term for term in terms(known) if len(term) > 3 or has_cjk(term)}
    overlap = len(expected & set(terms(page))) / len(expected) if expected else 1
    wall_share = _wall_share([line for line in page.lower().split("\n") if line not in known], known)
    if length <= LONGEST_WALL:
        return wall_share < 0.4 and overlap >= 0.25
    return (wall_share < 0.4 and (overlap >= 0.1 or len(expected) < 5)) or (wall_share < 0.8 and overlap >= 0.5)


def _wall_share(added: list[str], known: str) -> float:
    """How much of what the page adds is in a wall's words. An article about cookies may speak of them."""
    walled = [line for line in added if any(sign not in known for sign in _WALL.findall(line))]
    return length_in_words(" ".join(walled)) / max(1, length_in_words(" ".join(added)))
