"""The settings page, which edits feeds.yaml."""

from collections.abc import Mapping
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from babel import Locale
from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from catchup.app.owner import password_hash
from catchup.disk import existing_folder
from catchup.settings.schema import Digest, Publish, Settings
from catchup.web.common import current, go, go_back, typed, typed_setting
from catchup.web.i18n import _

LANGUAGES = ("en", "ja", "ar", "de", "es", "fr", "he", "hi", "it", "ko", "nl", "pl", "pt", "ru", "sv", "tr", "uk", "zh")
FIELDS = {  # and what each shows when feeds.yaml does not set it
    "language": "",
    "timezone": "",
    "persona": "",
    "topics": "",
    "full_text": Settings.model_fields["full_text"].default,
    "digest.at": format(Digest.model_fields["at"].default, "%H:%M"),
    "digest.stories": Digest.model_fields["stories"].default,
    "publish.folder": "",
    "publish.format": Publish.model_fields["format"].default,
}

blueprint = Blueprint("settings", __name__, url_prefix="/settings")


@blueprint.get("")
def page() -> str:
    app = current()
    return render_template(
        "settings.html",
        values=_form_values(),
        languages={code: Locale(code).get_display_name() for code in LANGUAGES},
        zones=_zones(),
        has_password=bool(password_hash(app)),
    )


@blueprint.post("")
def save() -> ResponseReturnValue:
    """Only what was changed is written, so the rest keeps its comments and any ${NAME}."""
    before = _form_values()
    edited = {name: typed_setting(name) for name in FIELDS if name in request.form and typed(name) != before[name]}
    changes: dict[str, Any] = {name: _as_setting(name, text) for name, text in edited.items()}
    if "publish.folder" in request.form and not typed("publish.folder"):
        changes = {name: value for name, value in changes.items() if not name.startswith("publish.")}
        changes["publish"] = None
    current().settings_file.update(changes)
    current().work_wanted.set()
    publish = current().settings.publish
    if "publish.folder" in edited and publish and not existing_folder(publish.folder, current().home.path):
        return go_back(_("Saved, but the publish folder does not exist yet."))
    return go_back(_("Saved."))


@blueprint.post("/forget")
def forget() -> ResponseReturnValue:
    current().store.interests.forget()
    return go(url_for(".page"), _("Today has forgotten what you opened and asked to see less of."))


def _form_values() -> dict[str, str]:
    return {name: _as_text(current().settings_file.written(name) or default) for name, default in FIELDS.items()}


def _as_text(value: object) -> str:
    if isinstance(value, Mapping):
        return "\n".join(f"{name}: {description}" if description else str(name) for name, description in value.items())
    return "\n".join(map(str, value)) if isinstance(value, list) else str(value).strip()


def _as_setting(name: str, text: str) -> object:
    if name == "topics":
        lines = (line.replace("：", ":").partition(":") for line in text.splitlines())
        topics = {topic.strip(): description.strip() for topic, _colon, description in lines if topic.strip()}
        return topics if any(topics.values()) else list(topics) or None
    return int(text) if name == "digest.stories" and text.isdecimal() and len(text) < 9 else text or None


@cache
def _zones() -> list[str]:
    return ["UTC", *sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))]
