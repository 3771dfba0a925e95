"""Connecting a model."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from catchup.app import connecting
from catchup.errors import CatchUpError
from catchup.models.connect import daily_estimate
from catchup.web.common import current, go, is_htmx, number, typed, typed_setting
from catchup.web.i18n import _

FIELDS = ("base_url", "model", "daily_tokens")
ENDPOINTS = {
    "Ollama": "http://localhost:11434/v1",
    "LM Studio": "http://localhost:1234/v1",
    "llama.cpp": "http://localhost:8080/v1",
    "OpenAI": connecting.OPENAI,
    "OpenRouter": "https://openrouter.ai/api/v1",
    "Anthropic": "https://api.anthropic.com/v1",
    "Gemini": "https://generativelanguage.googleapis.com/v1beta/openai",
}

blueprint = Blueprint("model", __name__, url_prefix="/settings/model")


@blueprint.get("")
def page() -> str:
    app = current()
    llm = {name: app.settings_file.written(f"llm.{name}") or "" for name in FIELDS}
    if app.settings.llm and not llm["base_url"]:
        llm["base_url"] = connecting.OPENAI
    return _page(llm, [])


@blueprint.post("/list")
def list_models() -> str:
    llm = {name: _field(name) for name in FIELDS}
    models = connecting.available_models(current(), llm["base_url"], typed("api_key"))
    if not models:
        raise CatchUpError(_("This service lists no models. Install one there, or type its name."))
    return render_template("parts/model_choice.html", llm=llm, models=models) if is_htmx() else _page(llm, models)


@blueprint.post("")
def connect() -> ResponseReturnValue:
    model = _field("model")
    seconds = connecting.connect_model(current(), _field("base_url"), typed("api_key"), model, number("daily_tokens"))
    return go(url_for(".page"), _("Connected. The model answered in %(seconds).1f seconds.", seconds=seconds))


@blueprint.post("/disconnect")
def disconnect() -> ResponseReturnValue:
    current().settings_file.update({"llm": None})
    current().models.drop_old_notices()
    return go(url_for(".page"), _("Disconnected. The built-in engine does everything again."))


def _field(name: str) -> str:
    return typed_setting(name, current().settings_file.written(f"llm.{name}"))


def _page(llm: dict[str, str], models: list[str]) -> str:
    app = current()
    saved, articles = app.settings.llm, connecting.articles_a_day(app)
    return render_template(
        "model.html",
        llm=llm,
        models=models,
        connected=app.settings_file.written("llm.model"),
        has_key=bool(saved and saved.api_key),
        endpoints=ENDPOINTS,
        articles=round(articles),
        tokens=round(daily_estimate(articles), -3),
    )
