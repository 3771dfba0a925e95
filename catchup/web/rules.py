"""Rules that mute, star or read articles as they arrive."""

import json

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from catchup.app.rules import WrittenRule, add_rule, remove_rules, written_rules
from catchup.errors import BadInput
from catchup.web.common import current, go, typed, typed_setting
from catchup.web.i18n import _

CONDITIONS = ("word", "tag", "author", "feed")
OFFERED = 50  # topics, and tags

blueprint = Blueprint("rules", __name__, url_prefix="/settings/rules")


@blueprint.get("")
def page() -> str:
    app = current()
    labels = app.store.counts.largest("topic", OFFERED) + app.store.counts.largest("tag", OFFERED)
    return render_template(
        "rules.html",
        rules=[(_identity(rule), rule) for rule in written_rules(app)],
        offers={"tag": [label.key for label in labels], "feed": [feed.title for feed in app.store.feeds.subscribed()]},
    )


@blueprint.post("")
def add() -> ResponseReturnValue:
    conditions = {name: value for name in CONDITIONS if (value := typed_setting(name))}
    if not conditions:
        raise BadInput(_("Fill in at least one condition."))
    add_rule(current(), {"action": typed_setting("action"), **conditions})
    return go(url_for(".page"), _("The rule is added."))


@blueprint.post("/remove")
def remove() -> ResponseReturnValue:
    remove_rules(current(), lambda rule: _identity(rule) == typed("rule"))
    return go(url_for(".page"), _("The rule is removed."))


def _identity(rule: WrittenRule) -> str:
    """Not its position, which a page left open may have wrong."""
    return json.dumps(rule, sort_keys=True)
