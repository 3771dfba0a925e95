"""The interface's language. Every .po file in translations/LANGUAGE/ is read as it stands, with no build step."""

import gettext
import io
import re
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from flask import Flask, request

from catchup.app import App
from catchup.web.common import current

TRANSLATIONS = Path(__file__).parent / "translations"
LANGUAGES = ("en", *sorted(folder.name for folder in TRANSLATIONS.iterdir() if folder.is_dir()))

_SETTING = re.compile(r"(?:feeds\.yaml(?:, line \d+)?: )?(?:[a-z_.]+: )?")  # where a mistake is
LONGEST_MESSAGE = 1000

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
    """A notice or an error from below the web app. Those are stored in English, with their values filled in."""
    return message and _recognised(message, language())


@cache
def catalogue(language: str) -> gettext.GNUTranslations:
    compiled = io.BytesIO()
    mofile.write_mo(compiled, _messages(language))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


@cache
def _messages(language: str) -> Catalog:
    merged = Catalog(language)
    for path in sorted((TRANSLATIONS / language).glob("*.po")):
        with path.open("rb") as file:
            for message in pofile.read_po(file, language):
                if message.id:
                    merged[message.id] = message
    return merged


@cache
def _patterns(language: str) -> dict[re.Pattern[str], str]:
    """The messages in which {} stands for a value."""
    return {
        re.compile("(.+?)".join(map(re.escape, message.id.split("{}")))): str(message.string)
        for message in _messages(language)
        if isinstance(message.id, str) and "{}" in message.id and message.string
    }


@lru_cache(maxsize=1024)
def _recognised(message: str, language: str) -> str:
    """A known sentence may have the name of a setting before it, or a detail in brackets after it."""
    cause = _SETTING.sub("", message, count=1)
    where = message.removesuffix(cause)
    for pattern, translation in _patterns(language).items() if len(cause) <= LONGEST_MESSAGE else ():
        if found := pattern.fullmatch(cause):
            values = (_recognised(value, language) if value.endswith((".", ")")) else value for value in found.groups())
            return where + translation.format(*values)
    sentence, bracket, detail = cause.partition(" (")
    return where + (sentence and catalogue(language).gettext(sentence)) + bracket + detail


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
