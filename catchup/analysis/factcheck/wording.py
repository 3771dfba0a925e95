"""A sentence as the check reads it: words, names, amounts and negations, in order."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from catchup.analysis.factcheck.numbers import Quantity, read_quantities
from catchup.analysis.factcheck.vocabulary import FILLER, NEGATORS, OPENERS, REPORTING, TITLES, term_of
from catchup.text.language import stop_words
from catchup.text.terms import has_cjk

Kind = Literal["word", "name", "amount", "negator", "function", "pause"]

_HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uac00-\ud7af"  # with Hangul, which is also read in pairs
_KATAKANA, _HIRAGANA = "\u30a1-\u30fa\u30fc", "\u3041-\u309f"
_EASTERN_NEGATOR = "(?<![少危])(?:なかった|ない|なく)|ません|(?<![必ま])ず(?![っつ])|[不没沒未않못없]"
_TOKEN = re.compile(
    rf"(?P<negator>{_EASTERN_NEGATOR}|n['’]t\b)|(?P<han>(?:(?![不没沒未않못없])[{_HAN}])+)|(?P<kana>[{_HIRAGANA}])"
    rf"|(?P<word>[{_KATAKANA}]+|(?:[A-Za-z]\.){{2,}}|[^\W\d_{_HAN}{_KATAKANA}{_HIRAGANA}]+?(?=n['’]t\b)"
    rf"|[^\W\d_{_HAN}{_KATAKANA}{_HIRAGANA}]+)|(?P<pause>[,;:!?()—、。]|\.(?!\w)| [-–]+ )"
)
_CONTRACTED = {"wo": "will", "ca": "can"}
_NOT_A_NEGATION = re.compile(
    r"(?:not (?:only|just)\b|no\. ?\d|no (?:more|less|fewer) than|未来|不断|不仅|不動産)", re.IGNORECASE
)
_COMMON_ENDING = re.compile(r"(?:[^aiou]s|ly|ing|ed|tion|sion|ment|ness|ity|ive|ous|ful|able|ance|ence|ship|ical)$")
_AFTER_A_NAME = re.compile(
    "氏|さん|首相|大統領|社長|会長|知事|市長|議員|監督|選手|容疑者|被告|教授|先生|总统|总理|[市県]"
)
_HONOURED = re.compile(rf"([{_HAN}]{{2,4}}?)(?={_AFTER_A_NAME.pattern})")


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    term: str  # what it is compared by
    kind: Kind
    start: int
    quantity: Quantity | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_hiragana(self) -> bool:
        return "ぁ" <= self.text[0] <= "ゟ"

    @property
    def has_meaning(self) -> bool:
        return self.kind in ("word", "name", "amount")


@dataclass(frozen=True)
class Wording:
    text: str  # in NFKC form
    tokens: tuple[Token, ...]
    quantities: tuple[Quantity, ...]

    @cached_property
    def content(self) -> tuple[Token, ...]:
        """The tokens that a source must account for."""
        return tuple(token for token in self.tokens if token.has_meaning)

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(token.term for token in self.content)

    @cached_property
    def all_terms(self) -> frozenset[str]:
        return frozenset(token.term for token in self.tokens)

    @cached_property
    def triples(self) -> frozenset[tuple[str, str, str]]:
        """Every three words in a row, to tell copying from retelling."""
        words = [token.text.lower() for token in self.tokens if token.kind != "pause"]
        return frozenset(zip(words, words[1:], words[2:], strict=False))

    @property
    def is_question(self) -> bool:
        return self.text.rstrip("\"'”’」").endswith("?")


def read(text: str, language: str = "en") -> Wording:
    text = unicodedata.normalize("NFKC", text)
    amounts = read_quantities(text)
    tokens: list[Token] = []
    position = 0
    for amount in amounts:
        if not amount.idiom:
            tokens += _tokens(text, position, amount.start, language)
            label = amount.unit if amount.unit in ("month", "weekday", "date") else ""
            tokens.append(Token(amount.text, f"{amount.value}{label}", "amount", amount.start, amount))
            position = amount.end
    return Wording(text, (*tokens, *_tokens(text, position, len(text), language)), tuple(amounts))


def letters(text: str) -> str:
    """A text without case, spaces or punctuation, to tell whether two have the same words."""
    return "".join(re.findall(r"[^\W_]+|(?<=\d)\.(?=\d)|[%$€£¥]", unicodedata.normalize("NFKC", text).casefold()))


def _tokens(text: str, start: int, end: int, language: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(text, start, end):
        if match["han"]:
            yield from _han_tokens(match)
        elif match["word"]:
            term = _term(match)
            yield Token(match[0], term, _kind(match, term, language), match.start())
        elif match["negator"] and not _NOT_A_NEGATION.match(text, match.start()):
            yield Token(match[0], "not", "negator", match.start())
        else:
            yield Token(match[0], match[0], "pause" if match["pause"] else "function", match.start())


def _han_tokens(match: re.Match[str]) -> Iterator[Token]:
    """Overlapping pairs of characters, as nothing marks where a word ends. A title shows where a name does."""
    run, start = match[0], match.start()
    if name := _HONOURED.match(match.string, start):
        yield Token(name[1], name[1], "name", start)
        run, start = run[len(name[1]) :], name.end()
    for offset in range(max(len(run) - 1, bool(run))):
        pair = run[offset : offset + 2]
        yield Token(pair, pair, "word", start + offset)


def _term(match: re.Match[str]) -> str:
    contracted = match.string.startswith(("n't", "n’t"), match.end())
    return term_of(_CONTRACTED.get(match[0].lower(), match[0]) if contracted else match[0])


def _kind(match: re.Match[str], term: str, language: str) -> Kind:
    word, text = match[0], match.string
    if has_cjk(word):
        named = text[match.end() : match.end() + 1] in ("は", "が", "・") or text[match.start() - 1] == "・"
        return "name" if named or _AFTER_A_NAME.match(text, match.end()) else "word"
    if term in NEGATORS:
        return "function" if _NOT_A_NEGATION.match(text, match.start()) else "negator"
    acronym = len(word) > 1 and word.isupper()
    if len(word) == 1 or (not acronym and (word.lower() in stop_words(language) or term in FILLER)):
        return "function"
    if word.islower() or term in TITLES:
        return "word"
    opens = not re.search(r"[\w,&] ?[-/(]?$|\b[A-Z]\w{0,3}\. $", text[max(0, match.start() - 8) : match.start()])
    if opens and word.istitle() and not re.match(" [A-Z]", text[match.end() : match.end() + 2]):
        common = term in OPENERS or term in REPORTING or _COMMON_ENDING.search(word)
        return "word" if common else "name"
    return "word" if opens and (term in OPENERS or term in REPORTING) else "name"
