"""Checks the user's own words: against the stored articles, or against sources given with them."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import tzinfo

from catchup.analysis.factcheck import Claim, Source, Verdict, states_no_fact
from catchup.app import App
from catchup.errors import BadInput
from catchup.records import EVERYTHING, Article, Progress, no_progress
from catchup.store.index import phrase
from catchup.text.markdown import ProseSentence, markdown_sentences
from catchup.text.terms import STOP_WORDS, words

ARTICLES_A_SENTENCE = 4
CLAIMS_A_BATCH = 40
NOT_COVERED = Verdict(False, "No stored article is about this.", ())
NO_FACT = Verdict(True, "It states no fact.", ())


@dataclass(frozen=True, slots=True)
class Checked:
    sentence: ProseSentence
    verdict: Verdict
    articles: tuple[Article, ...] = ()  # what the indexes in the verdict's evidence refer to


def check_draft(app: App, markdown: str, progress: Progress = no_progress) -> list[Checked]:
    return check_sentences(app, markdown_sentences(markdown), progress)


def check_sentences(
    app: App, sentences: Sequence[ProseSentence], progress: Progress = no_progress, *, cited: Collection[int] = ()
) -> list[Checked]:
    """Each sentence against the articles that a search for it finds, and those that are `cited`."""
    found: dict[int, tuple[Article, ...]] = {}
    for number, sentence in enumerate(sentences):
        progress("Finding sources", number, len(sentences))
        if not states_no_fact(sentence.text):
            before = found.get(number - 1, ())[:1]  # "He said…" goes on from the sentence before
            ids = [*_search(app, sentence.text), *(a.id for a in before), *cited]
            found[number] = tuple(app.store.articles.by_ids(dict.fromkeys(ids)))
    texts = app.store.articles.texts({article.id for articles in found.values() for article in articles})
    claims = {
        number: Claim(
            sentences[number].text,
            tuple(_source(article, texts.get(article.id, ""), app.settings.zone) for article in articles),
            "heading" if sentences[number].is_heading else "sentence",
        )
        for number, articles in found.items()
        if articles
    }
    verdicts = dict(zip(claims, check_claims(app, list(claims.values()), progress), strict=True))
    return [
        Checked(sentence, verdicts.get(number, NOT_COVERED if number in found else NO_FACT), found.get(number, ()))
        for number, sentence in enumerate(sentences)
    ]


def check_claims(app: App, claims: Sequence[Claim], progress: Progress = no_progress) -> list[Verdict]:
    checker = app.checker(app.models.chat())
    verdicts: list[Verdict] = []
    for start in range(0, len(claims), CLAIMS_A_BATCH):
        progress("Checking", start, len(claims))
        verdicts += checker.check(claims[start : start + CLAIMS_A_BATCH])
    return verdicts


def read_pairs(text: str, name: str) -> dict[int, Claim]:
    """The claims in JSON Lines of {"source", "claim"}, by line number."""
    claims = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            pair = json.loads(line)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "it cannot be read")
            raise BadInput(
                f"{name}, line {number} is not JSON ({cause}). Each line must be one whole object."
            ) from None
        if not isinstance(pair, dict) or not all(isinstance(pair.get(key), str) for key in ("source", "claim")):
            raise BadInput(f'{name}, line {number} must be an object with a text for both "source" and "claim".')
        source, claim = (pair[key].encode(errors="replace").decode() for key in ("source", "claim"))
        claims[number] = Claim(claim, (Source(source),))
    return claims


def _search(app: App, sentence: str) -> list[int]:
    """By bare words, so that no quotation mark or hyphen is taken for search syntax."""
    wanted = [word for word in dict.fromkeys(words(sentence)) if word not in STOP_WORDS]
    if found := app.search.rank(" ".join(wanted), limit=ARTICLES_A_SENTENCE):
        return found
    # A search gives up when most of its words are in no article, as a paraphrase's may be.
    known = [word for word in wanted if app.store.index.latest(phrase(word), EVERYTHING, 1)]
    return app.search.rank(" ".join(known), limit=ARTICLES_A_SENTENCE)


def _source(article: Article, text: str, zone: tzinfo) -> Source:
    return Source.of(text, article.feed_title, article.title, article.date.astimezone(zone))
