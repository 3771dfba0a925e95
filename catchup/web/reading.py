"""The article page."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from catchup.analysis.ranking import other_coverage
from catchup.records import Article
from catchup.web.common import as_number, current, go_back
from catchup.web.i18n import _
from catchup.web.passages import mark_passage

blueprint = Blueprint("reading", __name__, url_prefix="/articles/<article_id>")


@blueprint.get("")
def page(article_id: str) -> str:
    """Changes nothing: the page itself posts that it was opened, so no other site can mark it read."""
    app, article = current(), _article(article_id)
    html = app.store.articles.body(article.id).html
    quote = request.args.get("quote", "").strip()
    marked = mark_passage(html, quote) if quote else None
    return render_template(
        "article.html",
        article=article,
        html=marked or html,
        quote_missing=quote and not marked,
        others=other_coverage(app.store, article),
        has_model=app.settings.llm is not None,
    )


@blueprint.post("/full-text")
def fetch_full_text(article_id: str) -> ResponseReturnValue:
    from catchup.app.pages import fetch_page_now

    fetch_page_now(current(), _article(article_id).id)
    return go_back(_("Fetched the full text."))


@blueprint.post("/summary")
def summarise(article_id: str) -> ResponseReturnValue:
    from catchup.app.summarising import summarise_now

    summarise_now(current(), _article(article_id).id)
    return go_back()


def _article(article_id: str) -> Article:
    return current().store.articles.get(as_number(article_id)) or abort(404)
