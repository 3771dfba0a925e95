"""What an edit means for a post: which sentences stay checked, and which have to be checked again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from catchup.analysis.factcheck import quantities, states_no_fact
from catchup.errors import BadInput
from catchup.store.posts import Flag, Post, Reference, Statement, Version
from catchup.text.manuscript import Span, identity, sentences_of
from catchup.text.plain import one_line, printable
from catchup.text.terms import length_in_words
from catchup.writing.citing import CheckedText

LONGEST_TITLE = 300
LONGEST_BODY = 50_000
LONGEST_LABEL = 4  # words in a heading that only names its section
ONE_SITTING = timedelta(minutes=10)
LARGE_CUT = 200  # characters


@dataclass(frozen=True)
class Result:
    """What the check made of one edited sentence or heading."""

    span: Span
    found: Statement | Flag
    references: tuple[Reference, ...]


def edited(post: Post, title: str, body: str, written: Post) -> Post:
    """The post with the user's text. A sentence that is as it was, or as it was first written, keeps its verdict."""
    title, body = _tidied(title, body)
    statements = {identity(statement.text): statement for statement in known_statements(post, written)}
    flags = {identity(flag.text): flag for flag in post.flags}
    settled = _settled(post) | (_settled(written) if _shares_sources(post, written) else set())
    spans = _claims(title, sentences_of(body, post.language, statements))
    present = {identity(span.text): span for span in spans}
    return replace(
        post,
        title=title,
        body=body,
        statements=tuple(statements[key] for key in present if key in statements),
        flags=tuple(flags[key] for key in present if key in flags),
        unchecked=tuple(dict.fromkeys(s.text for s in spans if _key(s) not in settled and _needs_check(s))),
    )


def known_statements(post: Post, written: Post) -> tuple[Statement, ...]:
    return (*written.statements, *post.statements) if _shares_sources(post, written) else post.statements


def awaiting_check(post: Post) -> list[Span]:
    waiting = set(post.unchecked)
    return [span for span in _claims_of(post) if span.text in waiting]


def with_results(post: Post, results: Sequence[Result]) -> Post:
    """The text may have changed while it was being checked: results for sentences that have gone are dropped."""
    waiting = set(map(_key, awaiting_check(post)))
    usable = {_key(result.span): result for result in results if _key(result.span) in waiting}.values()
    references = {reference.article_id: reference for reference in post.references}
    statements, flags = list(post.statements), list(post.flags)
    for result in usable:
        if isinstance(result.found, Flag):
            flags.append(result.found)
        elif result.span.kind == "sentence":
            statements.append(result.found)
            references |= {new.article_id: new for new in result.references if new.article_id not in references}
    done = {identity(result.span.text) for result in usable}
    return replace(
        post,
        references=tuple(references.values()),
        statements=tuple(statements),
        flags=tuple(flags),
        unchecked=tuple(text for text in post.unchecked if identity(text) not in done),
    )


def continues(version: Version, post: Post, now: datetime) -> bool:
    """Whether an autosave may take the place of the one before. What stood before a large cut is worth keeping."""
    is_large_cut = len(version.post.body) - len(post.body) > LARGE_CUT
    return version.origin == "edited" and now - version.begun < ONE_SITTING and not is_large_cut


def _tidied(title: str, body: str) -> tuple[str, str]:
    if len(title) > LONGEST_TITLE or len(body) > LONGEST_BODY:
        raise BadInput("A title may have 300 characters at most, and a post 50,000.")
    return one_line(title), printable(body).replace("\r\n", "\n").replace("\r", "\n")


def _shares_sources(post: Post, written: Post) -> bool:
    """False for a version restored from before the run was repeated."""
    return post.references[: len(written.references)] == written.references


def _claims(title: str, spans: list[Span]) -> list[Span]:
    return [span for span in [Span(0, 0, title, "heading"), *spans] if span.kind != "commentary"]


def _claims_of(post: Post) -> list[Span]:
    return _claims(post.title, CheckedText.of(post).spans())


def _settled(post: Post) -> set[tuple[str, str]]:
    waiting = set(map(identity, post.unchecked))
    return {_key(span) for span in _claims_of(post) if identity(span.text) not in waiting}


def _key(span: Span) -> tuple[str, str]:
    return span.kind, identity(span.text)


def _needs_check(span: Span) -> bool:
    if span.kind == "heading" and length_in_words(span.text) <= LONGEST_LABEL:
        return bool(quantities(span.text))
    return not states_no_fact(span.text)
