"""The front page."""

from flask import Blueprint, render_template, request

from catchup.app.pending import pending_work
from catchup.app.today import front_page, rising_tags
from catchup.web.common import current

blueprint = Blueprint("today", __name__)


@blueprint.get("/")
def page() -> str:
    app = current()
    pending = pending_work(app)  # first, or work that ended meanwhile would be neither shown nor waited for
    return render_template(
        "today.html",
        now=app.clock(),
        stories=[] if "done" in request.args else front_page(app),
        rising=rising_tags(app),
        topics=app.store.counts.largest("topic", 12),
        unread=app.store.counts.unread(),
        pending=pending,
        has_feeds=bool(app.settings.feeds),
        has_articles=app.store.articles.last_id() > 0,
    )
