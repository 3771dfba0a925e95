"""Runs, and the posts and digests that they make."""

from dataclasses import asdict
from typing import Any

from catchup.app import App
from catchup.clock import iso
from catchup.store.digests import Digest, Item
from catchup.store.posts import Post, Reference, Statement, Version
from catchup.store.runs import Run
from catchup.writing.digest.markdown import as_markdown as digest_markdown
from catchup.writing.exporting import as_markdown


def run_json(app: App, run: Run) -> dict[str, Any]:
    return {
        "id": run.id,
        "workflow": run.workflow,
        "request": run.request.text,
        "status": run.status,
        "message": run.message,
        "started": iso(run.started),
        "usage": asdict(app.store.calls.usage(run.id)),
    }


def trace_json(app: App, run: Run) -> list[dict[str, Any]]:
    fields = ("goal", "thought", "action", "arguments", "risk", "observation", "tokens", "seconds")
    results = (event for event in app.store.runs.events(run.id) if event.kind == "result")
    return [{name: getattr(event, name) for name in fields} for event in results]


def post_json(app: App, run: Run) -> dict[str, Any]:
    """What a run wrote, in a post's shape: a digest and an answer are not kept among the posts."""
    if digest := app.store.digests.of_run(run.id):
        return digest_json(digest) | run_json(app, run) | {"title": str(digest), "sentences": []}
    post = (app.store.posts.get(run.id) or app.runner.output(run, Post)) if run.status == "done" else None
    if post is None:
        return run_json(app, run) | {"title": "", "markdown": "", "sentences": [], "suggestions": run.suggestions}
    return run_json(app, run) | {
        "title": post.title,
        "markdown": as_markdown(post, app.settings.zone),
        "sentences": sentences_json(post.statements, post.references),
        "written_by": post.written_by,
        "report": {"kept": post.kept, "corrections": [asdict(correction) for correction in post.corrections]},
    }


def version_json(app: App, version: Version) -> dict[str, Any]:
    post, publication = version.post, app.store.posts.publication(version.post.id)
    return {
        "id": post.id,
        "title": post.title,
        "saved": iso(version.saved),
        "written_by": post.written_by,
        "markdown": as_markdown(post, app.settings.zone),
        "sentences": sentences_json(post.statements, post.references),
        "flagged": [{"text": flag.text, "reason": flag.reason} for flag in post.flags],
        "unchecked": post.unchecked,
        "published": str(publication.path) if publication else None,
    }


def sentences_json(statements: tuple[Statement, ...], references: tuple[Reference, ...]) -> list[dict[str, Any]]:
    urls = {reference.article_id: reference.url for reference in references}
    return [
        {
            "text": s.text,
            "citations": [{**asdict(citation), "url": urls[citation.article_id]} for citation in s.citations],
        }
        for s in statements
    ]


def digest_json(digest: Digest | None) -> dict[str, Any]:
    if digest is None:
        return {"id": None, "made": None, "markdown": "", "items": [], "rest": []}
    return {
        "id": digest.id,
        "made": iso(digest.made),
        "markdown": digest_markdown(digest),
        "items": [_item_json(item) for item in digest.items],
        "rest": [_item_json(item) for item in digest.rest],
    }


def _item_json(item: Item) -> dict[str, Any]:
    return {
        "title": item.headline,
        "url": item.lead.url,
        "summary": item.summary,
        "topic": item.topic,
        "update": item.update,
        "article_ids": [source.article_id for source in item.sources],
    }
