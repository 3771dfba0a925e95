"""The user's rules: changing them, and applying them to stored articles."""

from collections.abc import Callable, Iterable
from typing import Any

from catchup.analysis.rules import actions_for
from catchup.app import App, work
from catchup.settings.values import as_list

WrittenRule = dict[str, Any]  # as feeds.yaml has it

REACH = 5000  # how many of the newest articles a change of rules applies to
BATCH = 250


def written_rules(app: App) -> list[WrittenRule]:
    return list(as_list(app.settings_file.written("rules") or []))


def add_rule(app: App, rule: WrittenRule) -> None:
    _change(app, lambda rules: [*(other for other in rules if other != rule), rule])


def remove_rules(app: App, unwanted: Callable[[WrittenRule], bool]) -> None:
    _change(app, lambda rules: [rule for rule in rules if not unwanted(rule)])


def apply_rules(app: App, article_ids: Iterable[int]) -> None:
    if app.settings.rules:
        _apply(app, list(article_ids))


def reapply_rules(app: App) -> None:
    """Brings articles into line with the rules, if those have changed."""
    rules = [rule.model_dump() for rule in app.settings.rules]
    if rules == app.store.preferences.get("applied_rules", []):
        return
    ids = app.store.rulings.open_to_review(REACH)
    for start in range(0, len(ids), BATCH):
        if app.stopping.is_set():
            return
        _apply(app, ids[start : start + BATCH])
    app.store.preferences.set("applied_rules", rules)


def _change(app: App, change: Callable[[list[WrittenRule]], list[WrittenRule]]) -> None:
    with work.stage(app, "ruling"):
        app.settings_file.update({"rules": change(written_rules(app)) or None})
    reapply_rules(app)


def _apply(app: App, ids: list[int]) -> None:
    rules, articles = app.settings.rules, app.store.articles.by_ids(ids)
    texts = app.store.articles.texts(ids) if any(rule.word for rule in rules) else {}
    feeds = {feed_id: app.store.feeds.get(feed_id) for feed_id in {article.feed_id for article in articles}}
    actions = {
        article.id: actions_for(rules, article, texts.get(article.id, ""), feed)
        for article in articles
        if (feed := feeds[article.feed_id])
    }
    app.store.rulings.apply(actions)
