"""The user's rules: which articles to mute, star or mark as read."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from catchup.records import Article
from catchup.settings.schema import Rule
from catchup.store.feeds import Feed
from catchup.text.terms import CJK
from catchup.text.urls import host_of

_LETTER = f"[^\\W_{CJK}]"


def actions_for(rules: Sequence[Rule], article: Article, text: str, feed: Feed) -> set[str]:
    words = _folded(f"{article.title}\n{text}")
    return {rule.action for rule in rules if _applies(rule, article, words, feed)}


def _applies(rule: Rule, article: Article, words: str, feed: Feed) -> bool:
    return (
        (rule.feed is None or _folded(rule.feed).rstrip("/") in _names(feed))
        and (rule.author is None or _holds(_folded(article.author or ""), rule.author))
        and (rule.tag is None or _folded(rule.tag) in map(_folded, (*article.tags, article.topic or "")))
        and (rule.word is None or _holds(words, rule.word))
    )


def _names(feed: Feed) -> set[str]:
    hosts = {host_of(url) for url in (feed.location, feed.site_url or "")}
    names = {feed.title, feed.url, feed.address, feed.address.partition("://")[2], *hosts}
    return {_folded(form).rstrip("/") for name in names for form in (name, name.removeprefix("www."))}


def _holds(folded: str, phrase: str) -> bool:
    first_word, pattern = _whole_words(phrase)
    return first_word in folded and pattern.search(folded) is not None


@lru_cache(maxsize=1024)
def _whole_words(phrase: str) -> tuple[str, re.Pattern[str]]:
    """Chinese, Japanese and Korean have no edges between words, so only other letters need one."""
    parts = _folded(phrase).split()
    before = f"(?<!{_LETTER})" if re.match(_LETTER, parts[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, parts[-1][-1]) else ""
    return parts[0], re.compile(before + r"\s+".join(map(re.escape, parts)) + after)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
