"""Search, as a page and as JSON."""

from typing import Any

from flask import Blueprint, render_template, request

from catchup.app.outputs.reading import article_json
from catchup.errors import BadInput
from catchup.web.common import current, number

PAGE = 20
MOST = 1000

blueprint = Blueprint("search", __name__)


@blueprint.get("/search")
def page() -> str:
    query, exact, offset = request.args.get("q", "").strip(), "exact" in request.args, min(number("from") or 0, MOST)
    hits = current().search.find(query, limit=PAGE + 1, offset=offset, exact=exact) if query else []
    more = offset + PAGE if len(hits) > PAGE and offset < MOST else None
    return render_template("search.html", query=query, exact=exact, hits=hits[:PAGE], more=more)


@blueprint.get("/api/search")
def api() -> dict[str, Any]:
    app, limit = current(), number("limit")
    if limit is not None and not 1 <= limit <= MOST:
        raise BadInput(f"limit must be from 1 to {MOST}.")
    ids = app.search.rank(request.args.get("q", ""), limit=limit or PAGE, exact="exact" in request.args)
    articles = app.store.articles
    return {"articles": [article_json(article, articles.body(article.id)) for article in articles.by_ids(ids)]}
