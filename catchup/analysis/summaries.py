"""The built-in summary: two or three of the article's own sentences. And the passages that a model is given."""

import math
import re
from collections.abc import Collection, Iterable

from catchup.analysis.document import Document
from catchup.models.tokens import estimate_tokens
from catchup.text.terms import length_in_words

MOST_SENTENCES = 3
MOST_WORDS = 90
MOST_CHARACTERS = 240  # of Chinese or Japanese
ENOUGH_WORDS = 54
COMFORTABLE_WORDS = 75
CANDIDATES = 20

_DEPENDENT = re.compile(
    r"(?:He|She|They|It|His|Her|Their|Its|This|That|These|Those|But|And|Yet|So|Or|However|Instead|Still|Then|Also|Such|"
    r"Meanwhile|Both|Others?|Another|Here|There|Now|Plus|Even|Thus|Nor|Not|In addition|For (?:example|instance)|"
    r"The (?:other|latter|former|same|move|two|pair))\b|"
    r"[こそ](?:れ|の|んな|こで|して|う)|しかし|だが|でも|また|さらに|一方|ただ|なお|つまり|ところが|同"
)
_CHATTY = re.compile(
    r"\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Oo]ur|[Yy]our|[Ll]et['’]s|[Hh]ere['’]s|below)\b|[?？!！]\W?$|こんにちは|皆さん|みなさん|以下|下記"
)
_QUOTED = re.compile(r"[\"“‘'«„]|「[^」]{15}")


def summarise(document: Document, standing: Collection[str] = ()) -> str:
    """`standing` are sentences that the outlet puts in many of its articles."""
    texts = [sentence.text for sentence in document.sentences]
    worth = {n: value for n, value in enumerate(_worth(document)[:CANDIDATES]) if texts[n] not in standing}
    chosen: list[int] = []
    while worth and len(chosen) < MOST_SENTENCES:
        length = sum(length_in_words(texts[n]) for n in chosen)
        if length >= ENOUGH_WORDS and len(chosen) > 1:
            break
        best = max(worth, key=lambda n: worth[n] + _fit(document, n, chosen, length))
        del worth[best]
        if not chosen or fits(join_sentences(texts[n] for n in [*chosen, best])):
            chosen.append(best)
    lead = join_sentences(texts[n] for n in sorted(chosen))
    return shortened(lead or _run_together(document.opening))


def telling_passages(document: Document, tokens: int) -> str:
    """The best of the prose within a number of tokens, in the article's order."""
    worth = _worth(document)
    chosen = []
    for n in sorted(range(len(worth)), key=worth.__getitem__, reverse=True):
        if (cost := estimate_tokens(document.sentences[n].text)) <= tokens:
            chosen.append(n)
            tokens -= cost
    return join_sentences(document.sentences[n].text for n in sorted(chosen)) or shortened(document.opening)


def join_sentences(sentences: Iterable[str]) -> str:
    return "".join(text if text[-1] in "。！？」』" else f"{text} " for text in sentences).strip()


def leans_back(sentence: str) -> bool:
    """Whether it makes sense only after the sentence before it."""
    return bool(_DEPENDENT.match(sentence))


def fits(summary: str) -> bool:
    return len(summary.split()) <= MOST_WORDS and len(summary) <= (
        MOST_CHARACTERS if _unspaced(summary) else 8 * MOST_WORDS
    )


def shortened(text: str) -> str:
    """Cut between words, where the script has them."""
    if fits(text):
        return text
    if _unspaced(text):
        return f"{text[: MOST_CHARACTERS - 1]}…"
    return " ".join(text[: 7 * COMFORTABLE_WORDS].split()[:-1][:COMFORTABLE_WORDS]).rstrip(",;:") + "…"


def _run_together(text: str) -> str:
    """For a list or a note that has no whole sentence."""
    lines = [" ".join(line.split()) for line in text.split("\n") if line.strip()]
    return " · ".join(lines)


def _unspaced(text: str) -> bool:
    return text.count(" ") < len(text) / 12


def _worth(document: Document) -> list[float]:
    """How much each sentence tells: it comes early, echoes the headline, and uses what the article keeps using."""
    title = set(document.title_terms)
    weights = {term: math.log(count) for term, count in document.counts.items()}
    central = [sum(weights[term] for term in set(found)) / math.sqrt(len(found) + 8) for found in document.terms]
    most = max(central, default=0) or 1
    worth = []
    for n, (sentence, found) in enumerate(zip(document.sentences, document.terms, strict=True)):
        echo = len(title.intersection(found)) / max(len(title), 4)
        value = 1.2 / (1 + n / 5) + echo + 0.9 * central[n] / most
        value -= 0.35 * bool(_CHATTY.search(sentence.text)) + 0.35 * bool(_QUOTED.match(sentence.text))
        words = length_in_words(sentence.text)
        value -= 0.05 * max(0, 10 - words) + 0.02 * max(0, words - 45)
        worth.append(value - 2 * (bool(title) and title == set(found)))
    return worth


def _fit(document: Document, n: int, chosen: list[int], length: int) -> float:
    """How well a sentence goes with those chosen: it repeats nothing, and leans on nothing that is left out."""
    text, found = document.sentences[n].text, set(document.terms[n])
    repeated = len(found & {term for other in chosen for term in document.terms[other]}) / (len(found) or 1)
    follows = n - 1 in chosen
    dangling = (not follows and leans_back(text)) * (1 if n else 0.4)
    too_long = max(0, length + length_in_words(text) - COMFORTABLE_WORDS)
    return 0.05 * follows - 0.8 * dangling - 2.5 * max(0, repeated - 0.3) - 0.015 * too_long
