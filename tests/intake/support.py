from email.utils import format_datetime
from html import escape

from catchup.app.polling import poll_feeds
from tests.support.site import Reply

HTML = {"Content-Type": "text/html"}
PROSE = (
    "The harbour board voted on Monday to replace the timber pier, which has carried the ferry for ninety years.",
    "Divers found rot in six of the forty piles last autumn, and patching them would cost as much as a new deck.",
    "Work begins after the herring season. Until it ends, passengers will board at the fish quay behind the market.",
    "Shopkeepers asked for signs along the longer route, and the board agreed to pay for them from the mooring fees.",
)


def item(title, body="A note.", *, link=None, date=None, extra=""):
    link = link or "/" + "-".join(title.lower().split())
    dated = f"<pubDate>{format_datetime(date)}</pubDate>" if date else ""
    fields = f"<title>{escape(title)}</title><link>{escape(link)}</link><description>{escape(body)}</description>"
    return f"<item>{fields}{dated}{extra}</item>"


def rss(*items, title="Harbour Log"):
    return f'<rss version="2.0"><channel><title>{title}</title>{"".join(items)}</channel></rss>'


def page(*paragraphs, markup=""):
    text = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return Reply(
        f"<html><body><nav><a href='/'>Home</a></nav><article>{markup}{text}</article></body></html>", 200, HTML
    )


def redirect(status, location):
    return Reply(status=status, headers={"Location": location})


def poll(app, everything=True):
    return poll_feeds(app, everything=everything)


def articles(app):
    return app.store.articles.newest(limit=10_000)


def titles(app):
    return [article.title for article in articles(app)]


def only_feed(app):
    [feed] = app.store.feeds.subscribed()
    return feed
