from catchup.app import App
from catchup.store.feeds import Feed, Listed
from catchup.text.urls import masked


def sync(app: App) -> None:
    app.store.feeds.mirror([Listed(f.url, masked(f.url), f.title, f.folder, f.full_text) for f in app.settings.feeds])


def listing(app: App) -> list[Feed]:
    sync(app)
    return app.store.feeds.subscribed()
