"""A model's summary of an article: asked for once, read leniently, and checked sentence by sentence."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from catchup.analysis.document import read_document
from catchup.analysis.factcheck import Claim, FactChecker, Source
from catchup.analysis.summaries import MOST_SENTENCES, fits, join_sentences, leans_back, telling_passages
from catchup.models.chat import Chat
from catchup.records import Article
from catchup.store.analyses import Summary
from catchup.text.language import base_language, detect_language, language_name
from catchup.text.prose import body_sentences
from catchup.text.terms import length_in_words

STEP = "summarize"
PASSAGE_TOKENS = 650
ANSWER_TOKENS = 160
TRANSLATION_TOKENS = 400
LONGEST_TITLE = 300
ENOUGH_LEFT = 15  # words, when some sentences were dropped

_MARKDOWN = re.compile(r"\*\*|__|`+\w*|\"{3}|^\s*(?:#+|>|[-*•]|\d[.)])\s+|^-{3,}$", re.MULTILINE)
_TITLE = re.compile(
    r"^\s*(?:(?:translated )?(?:headline|title)|見出し|タイトル|标题)\s*[:：]\s*(.*)$", re.MULTILINE | re.IGNORECASE
)
_PREAMBLE = re.compile(
    r"^\s*(?:(?:sure|certainly)\b.{0,20}?[.!,] ?)?"
    r"(?:here(?: is|['’]s| are)\b.{0,100}?|summary|tl;dr|要約|概要|摘要)\s*[:：]",
    re.MULTILINE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Answer:
    title: str | None
    sentences: tuple[str, ...]


def rewrite(
    article: Article, text: str, language: str, chat: Chat, checker: Callable[[Chat | None], FactChecker]
) -> Summary | None:
    """None when too little of the answer passes. Only a translation costs a second call, to judge it."""
    document = read_document(article.title, text)
    translate = document.language != base_language(language)
    values = {
        "title": article.title[:LONGEST_TITLE],
        "text": telling_passages(document, PASSAGE_TOKENS),
        "language": language_name(language),
        "translate": translate,
    }
    reply = chat.ask(STEP, values, max_tokens=TRANSLATION_TOKENS if translate else ANSWER_TOKENS)
    answer = read_answer(reply, base_language(language))
    written_in = detect_language(join_sentences(answer.sentences))
    if not answer.sentences or (translate and written_in == document.language):
        return None
    source = Source.of(f"{article.title}\n{text}", article.feed_title, article.title, article.date)
    claims = [Claim(sentence, (source,)) for sentence in answer.sentences]
    if translate and answer.title:
        claims.append(Claim(answer.title, (source,), "heading"))
    verdicts = checker(chat if translate else None).check(claims)
    passed = {claim.text for claim, verdict in zip(claims, verdicts, strict=True) if verdict.supported}
    kept = _what_stands(answer.sentences, passed)
    title = answer.title if translate and answer.title in passed else None
    return Summary(kept, chat.model_for(STEP), title, translate) if kept else None


def read_answer(reply: str, language: str) -> Answer:
    """Small models add labels and Markdown, ignore the form, and are cut off in mid-sentence."""
    plain = _MARKDOWN.sub("", reply)
    title = _TITLE.search(plain)
    lines = [line.strip() for line in _PREAMBLE.sub("", _TITLE.sub("", plain)).splitlines()]
    prose = "\n".join(line[1:-1] if re.fullmatch(r'"[^"]*"', line) else line for line in lines)
    sentences = tuple(sentence.text for sentence in body_sentences(prose, language))
    return Answer(title[1].strip(' "')[:LONGEST_TITLE] or None if title else None, sentences[: 2 * MOST_SENTENCES])


def _what_stands(sentences: tuple[str, ...], passed: set[str]) -> str:
    """A sentence that leans on a dropped one goes with it."""
    kept: list[str] = []
    for number, sentence in enumerate(sentences):
        orphaned = number > 0 and sentences[number - 1] not in kept and leans_back(sentence)
        if (
            sentence in passed
            and not orphaned
            and len(kept) < MOST_SENTENCES
            and fits(join_sentences([*kept, sentence]))
        ):
            kept.append(sentence)
    summary = join_sentences(kept)
    whole = len(kept) == len(sentences)
    return summary if whole or length_in_words(summary) >= ENOUGH_LEFT else ""
