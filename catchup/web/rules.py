"""Rules that mute, star or read articles as they arrive."""

import json
from collections.abc import Callable
from typing import Any

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from catchup.app import work
from catchup.app.rules import reapply_rules
from catchup.app.written import written
from catchup.errors import BadInput
from catchup.web.common import current, go, typed, typed_setting
from catchup.web.i18n import _

Rules = list[dict[str, Any]]

CONDITIONS = ("word", "tag", "author", "feed")

blueprint = Blueprint("rules", __name__, url_prefix="/settings/rules")


@blueprint.get("")
def page() -> str:
    return render_template("rules.html", rules=[(_identity(rule), rule) for rule in _written()])


@blueprint.post("")
def add() -> ResponseReturnValue:
    conditions = {name: value for name in CONDITIONS if (value := typed_setting(name))}
    if not conditions:
        raise BadInput(_("Fill in at least one condition."))
    rule = {"action": typed_setting("action"), **conditions}
    return _save(lambda rules: [*(other for other in rules if other != rule), rule], _("The rule is added."))


@blueprint.post("/remove")
def remove() -> ResponseReturnValue:
    unwanted = typed("rule")
    return _save(lambda rules: [rule for rule in rules if _identity(rule) != unwanted], _("The rule is removed."))


def _written() -> Rules:
    return list(written(current(), "rules") or [])


def _identity(rule: dict[str, Any]) -> str:
    """Not its position, which a page left open may have wrong."""
    return json.dumps(rule, sort_keys=True)


def _save(change: Callable[[Rules], Rules], message: str) -> ResponseReturnValue:
    app = current()
    with work.stage(app, "ruling"):
        app.settings_file.update({"rules": change(_written()) or None})
    reapply_rules(app)
    return go(url_for(".page"), message)
