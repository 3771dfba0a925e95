"""Saving edits to a post, and checking them."""

from collections.abc import Sequence
from functools import partial

from catchup.analysis.factcheck import Claim, Source, Verdict
from catchup.app import App
from catchup.app.checking import check_claims, check_sentences
from catchup.errors import CatchUpError
from catchup.store.posts import Citation, Flag, Post, Reference, Statement, Version
from catchup.text.manuscript import Span
from catchup.text.markdown import ProseSentence
from catchup.writing import editing
from catchup.writing.editing import Result
from catchup.writing.evidence.candidates import reference

SENTENCES_A_BATCH = 10


class EditedElsewhere(CatchUpError):
    """The text that was edited is no longer the post's latest."""


def latest_version(app: App, post_id: int) -> Version:
    if version := app.store.posts.latest(post_id):
        return version
    raise CatchUpError(f"There is no post {post_id}.")


def save_edit(app: App, post_id: int, title: str, body: str, *, base: int, anyway: bool = False) -> Version:
    """`base` is the version that was edited. If there is a later one, saving `anyway` keeps that as a version."""
    posts, now = app.store.posts, app.clock()
    with app.store.database.write():
        latest = latest_version(app, post_id)
        post = editing.edited((posts.version(post_id, base) or latest).post, title, body, _written(app, latest.post))
        if (post.title, post.body) == (latest.post.title, latest.post.body):
            return latest
        if latest.id != base and not anyway:
            raise EditedElsewhere("This post was changed elsewhere, so your text is not being saved.")
        publication = posts.publication(post_id)
        must_stay = latest.id != base or (publication is not None and publication.version_id == latest.id)
        posts.save(
            post, now, "edited", replacing=latest if editing.continues(latest, post, now) and not must_stay else None
        )
        return latest_version(app, post_id)


def check_edits(app: App, post_id: int) -> Version:
    """Checks the sentences that await it. The text can be edited meanwhile, and is never touched."""
    post = latest_version(app, post_id).post
    spans = editing.awaiting_check(post)
    for start in range(0, len(spans), SENTENCES_A_BATCH):
        batch = spans[start : start + SENTENCES_A_BATCH]
        passed = [result for result in _against_quotations(app, post, batch) if isinstance(result.found, Statement)]
        rest = [span for span in batch if all(result.span != span for result in passed)]
        results = passed + _against_library(app, post, rest)
        app.store.posts.annotate(post_id, partial(editing.with_results, results=results))
    return latest_version(app, post_id)


def _written(app: App, post: Post) -> Post:
    first = app.store.posts.as_written(post.id)
    return first.post if first else post


def _against_quotations(app: App, post: Post, spans: Sequence[Span]) -> list[Result]:
    """The post's own quotations serve even when their articles have changed or gone."""
    statements = editing.known_statements(post, _written(app, post))
    citations = dict.fromkeys(citation for statement in statements for citation in statement.citations)
    by_id = {article.article_id: article for article in post.references}
    articles = [by_id[citation.article_id] for citation in citations]
    sources = tuple(
        Source.of(citation.quote, article.outlet, article.title, article.date.astimezone(app.settings.zone))
        for citation, article in zip(citations, articles, strict=True)
    )
    claims = [Claim(span.text, sources, "heading" if span.kind == "heading" else "sentence") for span in spans]
    return [_result(span, verdict, articles) for span, verdict in zip(spans, check_claims(app, claims), strict=True)]


def _against_library(app: App, post: Post, spans: Sequence[Span]) -> list[Result]:
    sentences = [ProseSentence(span.text, 0, span.kind == "heading") for span in spans]
    checked = check_sentences(app, sentences, cited=[article.article_id for article in post.references])
    return [
        _result(span, found.verdict, list(map(reference, found.articles)))
        for span, found in zip(spans, checked, strict=True)
    ]


def _result(span: Span, verdict: Verdict, articles: Sequence[Reference]) -> Result:
    cited = tuple(articles[evidence.source] for evidence in verdict.evidence)
    citations = tuple(Citation(articles[found.source].article_id, found.quote) for found in verdict.evidence)
    if verdict.supported:
        return Result(span, Statement(span.text, citations, verdict.across_languages), cited)
    return Result(span, Flag(span.text, verdict.reason, next(iter(citations), None)), ())
