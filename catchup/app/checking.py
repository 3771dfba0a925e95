"""Checks the user's own words: against the stored articles, or against sources given with them."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from catchup.analysis.factcheck import Claim, Source, Verdict, closest_sources, states_no_fact
from catchup.app import App
from catchup.errors import BadInput
from catchup.records import EVERYTHING, Article, Progress, no_progress
from catchup.store.index import phrase
from catchup.text.markdown import ProseSentence
from catchup.text.plain import encodable
from catchup.text.terms import STOP_WORDS, words

ARTICLES_SEARCHED = 12  # for each sentence
ARTICLES_CHECKED = 4
CLAIMS_A_BATCH = 40
NOT_COVERED = Verdict(False, "No stored article is about this.", ())
NO_FACT = Verdict(True, "It states no fact.", ())


@dataclass(frozen=True, slots=True)
class Checked:
    sentence: ProseSentence
    verdict: Verdict
    articles: tuple[Article, ...] = ()  # what the indexes in the verdict's evidence refer to


def check_sentences(
    app: App, sentences: Sequence[ProseSentence], progress: Progress = no_progress, *, cited: Collection[int] = ()
) -> list[Checked]:
    """Each sentence against the articles that a search for it finds, and those that are `cited`."""
    checked: list[Checked] = []
    unsettled: dict[int, Claim] = {}
    for number, sentence in enumerate(sentences):
        progress("Finding sources", number, len(sentences))
        if states_no_fact(sentence.text):
            checked.append(Checked(sentence, NO_FACT))
            continue
        before = checked[-1].articles[:2] if checked else ()  # "He said…" goes on from the sentence before
        found = _closest(app, sentence.text, [*_search(app, sentence.text), *(a.id for a in before), *cited])
        if alone := _by_one_article(app, sentence, found):
            checked.append(alone)
            continue
        checked.append(Checked(sentence, NOT_COVERED, tuple(article for article, _ in found)))
        if found:
            unsettled[number] = _claim(sentence, *(source for _, source in found))
    for number, verdict in zip(unsettled, check_claims(app, list(unsettled.values()), progress), strict=True):
        checked[number] = replace(checked[number], verdict=verdict)
    return checked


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
        source, claim = (encodable(pair[key]) for key in ("source", "claim"))
        claims[number] = Claim(claim, (Source(source),))
    return claims


def _search(app: App, sentence: str) -> list[int]:
    """By bare words, so that no quotation mark or hyphen is taken for search syntax."""
    wanted = [word for word in dict.fromkeys(words(sentence)) if word not in STOP_WORDS]
    if found := app.search.rank(" ".join(wanted), limit=ARTICLES_SEARCHED):
        return found
    # A search gives up when most of its words are in no article, as a paraphrase's may be.
    known = [word for word in wanted if app.store.index.latest(phrase(word), EVERYTHING, 1)]
    return app.search.rank(" ".join(known), limit=ARTICLES_SEARCHED)


def _closest(app: App, sentence: str, ids: list[int]) -> list[tuple[Article, Source]]:
    articles, texts = app.store.articles.by_ids(dict.fromkeys(ids)), app.store.articles.texts(ids)
    zone = app.settings.zone
    sources = tuple(Source.of(texts.get(a.id, ""), a.feed_title, a.title, a.date.astimezone(zone)) for a in articles)
    return [(articles[n], sources[n]) for n in closest_sources(sentence, sources)[:ARTICLES_CHECKED]]


def _by_one_article(app: App, sentence: ProseSentence, found: list[tuple[Article, Source]]) -> Checked | None:
    """Tried first, so that an early report ("he pleaded not guilty") does not stand against a later one."""
    for article, source in found:
        [verdict] = app.checker().check([_claim(sentence, source)])
        if verdict.supported:
            return Checked(sentence, verdict, (article,))
    return None


def _claim(sentence: ProseSentence, *sources: Source) -> Claim:
    return Claim(sentence.text, sources, "heading" if sentence.is_heading else "sentence", summarises=False)
