"""The interface's language. Every .po file in translations/LANGUAGE/ is read as it stands, with no build step."""

import gettext
import io
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from flask import Flask, request

from catchup.app import App
from catchup.web.common import current

TRANSLATIONS = Path(__file__).parent / "translations"
LANGUAGES = ("en", *sorted(folder.name for folder in TRANSLATIONS.iterdir() if folder.is_dir()))

# Lists translate hundreds of strings, and this is much quicker to reach than Flask's `g`.
_language = ContextVar("language", default="en")


def install(web: Flask, app: App) -> None:
    web.before_request(_choose_language)
    web.jinja_env.add_extension("jinja2.ext.i18n")
    web.jinja_env.install_gettext_callables(_translate, _translate_plural, newstyle=True)  # type: ignore[attr-defined]
    web.add_template_global(language)
    web.add_template_filter(translated)


def language() -> str:
    return _language.get()


def _(message: str, **values: object) -> str:
    return _translate(message) % values


def ngettext(singular: str, plural: str, num: int, **values: object) -> str:
    return _translate_plural(singular, plural, num) % {"num": num, **values}


def translated(message: str) -> str:
    """A notice or an error from below the web app: a fixed sentence, perhaps with a detail in brackets."""
    sentence, bracket, detail = message.partition(" (")
    return _translate(sentence) + bracket + detail


@cache
def catalogue(language: str) -> gettext.GNUTranslations:
    merged = Catalog(language)
    for path in sorted((TRANSLATIONS / language).glob("*.po")):
        with path.open("rb") as file:
            for message in pofile.read_po(file, language):
                if message.id:
                    merged[message.id] = message
    compiled = io.BytesIO()
    mofile.write_mo(compiled, merged)
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def _translate(message: str) -> str:
    return message and catalogue(_language.get()).gettext(message)


def _translate_plural(singular: str, plural: str, num: int) -> str:
    return catalogue(_language.get()).ngettext(singular, plural, num)


def _choose_language() -> None:
    """The one in feeds.yaml, or the browser's until one is set there."""
    settings = current().settings
    chosen = "language" in settings.model_fields_set
    wanted = [settings.language] if chosen else request.accept_languages.values()
    codes = (tag.lower().partition("-")[0] for tag in wanted)
    _language.set(next((code for code in codes if code in LANGUAGES), "en"))
