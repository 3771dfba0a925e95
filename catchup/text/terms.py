"""Words: as the index sees them, and as comparisons between texts do."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

CJK = "\u3005\u3040-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\uf900-\ufaff"
_CJK_RUN = re.compile(f"[{CJK}]+")
_WORD = re.compile(f"[{CJK}]+|[^\\W_{CJK}]+")
_ASCII_BREAKS = {code: " " for code in range(128) if not chr(code).isalnum()}

STOP_WORDS = frozenset(
    """a about above after again against all also am an and any are as at be because been before being below between
    both but by can could d did do does doing don down during each few for from further had has have having he her
    here hers herself him himself his how i if in into is it its itself just ll m may me might more most much must my
    myself no nor not now of off on once only or other our ours out over own re s said same says she should so some
    such t than that the their theirs them themselves then there these they this those through to too under until up
    upon ve very was we were what when where which while who whom whose why will with would you your yours""".split()  # noqa: SIM905
)


def has_cjk(text: str) -> bool:
    return not text.isascii() and _CJK_RUN.search(text) is not None


def index_form(text: str) -> str:
    """Text for the word index, whose tokenizer needs spaces: each Chinese, Japanese or Korean character is a word.

    Rows leave the index by repeating this form, so a change here needs a migration that rebuilds it.
    """
    if text.isascii():
        return text
    return _CJK_RUN.sub(lambda run: f" {' '.join(run[0])} ", unicodedata.normalize("NFKC", text))


def words(text: str) -> list[str]:
    """Lower-case words; a run of Chinese, Japanese or Korean gives its overlapping pairs of characters."""
    if text.isascii():
        return text.lower().translate(_ASCII_BREAKS).split()
    found: list[str] = _WORD.findall(unicodedata.normalize("NFKC", text).casefold())
    if not has_cjk(text):
        return found
    return [part for word in found for part in (_pairs(word) if has_cjk(word) else [word])]


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning."""
    return [stem(word) for word in words(text) if word not in STOP_WORDS]


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    # A stemmer may not be shared between threads, and is cheap to make.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def length_in_words(text: str) -> int:
    """Two Chinese or Japanese characters say about as much as one English word."""
    if not has_cjk(text):
        return len(text.split())
    return len(_WORD.findall(_CJK_RUN.sub(" ", text))) + (sum(map(len, _CJK_RUN.findall(text))) + 1) // 2


def _pairs(run: str) -> list[str]:
    return [run[i : i + 2] for i in range(max(1, len(run) - 1))]
