"""What the user's remembered preferences ask for. A model gets them all; code follows those that it can read."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from catchup.analysis.vocabulary import known_topics
from catchup.records import Article
from catchup.store import Store
from catchup.text.terms import has_cjk, length_in_words, terms

SHORT_POST, LONG_POST = 300, 1000  # words
LONGEST_SUBJECT = 4

_DISLIKE = re.compile(
    r"^(?:please |and )*(?:no(?: more)?|nothing (?:about|on)|skip|ignore|avoid|exclude|hide|leave out|without"
    r"|(?:i['’]?m |i am )?(?:not interested in|tired of|sick of|bored (?:of|with|by))"
    r"|i (?:hate|dislike|can['’]?t stand)"
    r"|(?:i )?(?:really )?(?:do not|don['’]?t|never) (?:like|follow|care (?:about|for)|include|mention|cover"
    r"|want(?: to (?:see|read|hear))?|(?:show|tell|give)(?: me)?)) (?P<en>.+)"
    r"|^leave (?P<out>.+) out\b"
    r"|^(?P<ja>.+?)(?:の(?:ニュース|記事|話題?))?(?:には|は|に|を|が)?"
    r"(?:いらない|要らない|いりません|不要|興味[がは]?(?:ない|ありません)|除外|省いて|載せないで|嫌い|なしで?$)",
    re.IGNORECASE,
)
_EXCEPTION = re.compile(r"\b(?:except|unless|apart from|other than|than)\b|以外", re.IGNORECASE)
_FILLER = re.compile(
    r"\b(?:in|from|for) (?:my|the|your)? ?(?:digests?|posts?|answers?)\b.*"
    r"|\b(?:any(?:thing|more)?|more|about|news|stories|articles?|coverage|please|thanks|at all|ever|again)\b",
    re.IGNORECASE,
)
_CLAUSES = re.compile(
    r"[;。!]|\.(?:\s|$)|,? (?:but|and(?= (?:no|keep|make|i)\b))|, (?=(?:no|keep|make|only|i)\b)", re.I
)
_LIST = re.compile(r",|、|や|\b(?:and|n?or)\b")
_POSTS = re.compile(r"\b(?:posts?|blogs?)\b|投稿|ブログ|記事", re.IGNORECASE)
_ANSWERS = re.compile(r"\b(?:answers?|repl(?:y|ies))\b|回答|答え|返事", re.IGNORECASE)
_SHORT = re.compile(r"\b(?:short(?:er)?|brief(?:ly)?|concise)\b|短[くいめ]|簡潔", re.IGNORECASE)
_LONG = re.compile(r"\b(?:long(?:er)?|detailed|in[- ]depth)\b|長[くいめ]|詳し[くい]", re.IGNORECASE)
WORD_COUNT = re.compile(
    r"(?:\b(?:in|of|about|around|under) )*\b(\d[\d,]{1,5})[- ]words?\b"
    r"|(\d{3,5})文?字(?:程度|以内)?で?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Wishes:
    notes: tuple[str, ...] = ()  # in the user's own words
    unwanted: tuple[str, ...] = ()  # subjects
    post_words: int | None = None
    short_answers: bool = False

    def voice(self, persona: str) -> str:
        """The persona, for a prompt."""
        asked = f"The reader has asked you to remember: {'; '.join(self.notes)}" if self.notes else ""
        return f"{persona} {asked}".strip()

    def leaves_out(self, article: Article) -> bool:
        """Whether its topic, a tag or its headline is a subject that the user does not want."""
        if not self.unwanted:
            return False
        said = [set(terms(label)) for label in (article.title, *article.tags, *topic_names(article.topic or ""))]
        return any(set(terms(subject)) <= label for subject in self.unwanted for label in said)


def topic_names(topic: str) -> list[str]:
    """With its short forms and translations, but not its parts: "no movies" says nothing against music."""
    known = known_topics().get(topic)
    return [name for name in known.names if topic.startswith(name) or has_cjk(name)] if known else [topic]


def wishes(store: Store) -> Wishes:
    return read_wishes(memory.text for memory in store.memories.all())


def read_wishes(notes: Iterable[str]) -> Wishes:
    """Where two notes disagree about a length, the later one counts."""
    notes = tuple(notes)
    unwanted: list[str] = []
    post_words, short_answers = None, False
    for clause in (clause.strip() for note in notes for clause in _CLAUSES.split(note)):
        words = _length(clause)
        if words and _POSTS.search(clause):
            post_words = words
        if words and _ANSWERS.search(clause):
            short_answers = words <= SHORT_POST
        if not (words and (_POSTS.search(clause) or _ANSWERS.search(clause))):
            unwanted += _disliked(clause)
    return Wishes(notes, tuple(dict.fromkeys(unwanted)), post_words, short_answers)


def words_counted(count: re.Match[str]) -> int:
    """What a match of WORD_COUNT asks for. Two Japanese characters make a word."""
    return int(count[1].replace(",", "")) if count[1] else int(count[2]) // 2


def _length(clause: str) -> int | None:
    if count := WORD_COUNT.search(clause):
        return words_counted(count)
    short, long = bool(_SHORT.search(clause)), bool(_LONG.search(clause))
    if short == long:
        return None
    return SHORT_POST if short != bool(_DISLIKE.match(clause)) else LONG_POST


def _disliked(clause: str) -> list[str]:
    """Nothing, for a wish with an exception: leaving out too much is the worse mistake."""
    found = _DISLIKE.match(clause)
    if found is None or _EXCEPTION.search(clause):
        return []
    listed = _LIST.split(_FILLER.sub("", found["en"] or found["out"] or found["ja"]))
    return [" ".join(part.split()) for part in listed if terms(part) and length_in_words(part) <= LONGEST_SUBJECT]
