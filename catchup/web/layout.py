"""What templates can use: the frame around every page, and dates and numbers in the reader's language."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from babel import dates
from flask import Flask, session
from jinja2 import FileSystemLoader

from catchup.app import App
from catchup.records import BUILT_IN, Notice
from catchup.text.outlets import outlet_name
from catchup.web.common import current, here
from catchup.web.i18n import _, language


@dataclass(frozen=True, slots=True)
class Frame:
    unread: int
    notices: list[Notice]
    settings_problem: str | None


def install(web: Flask, app: App) -> None:
    web.jinja_loader = FileSystemLoader(app.home.templates("pages"))
    web.jinja_env.trim_blocks = web.jinja_env.lstrip_blocks = True
    web.jinja_env.globals["BUILT_IN"] = BUILT_IN
    for function in (frame, here, take_undo):
        web.add_template_global(function)
    for formatter in (age, calendar_day, day, moment, outlet_name, thousands):
        web.add_template_filter(formatter)


def frame() -> Frame:
    app = current()
    return Frame(app.store.counts.unread(), app.store.notices.all(), app.settings_file.problem)


def take_undo() -> dict[str, object] | None:
    """The fields of the form that undoes what the last message reports."""
    fields: dict[str, object] | None = session.pop("undo", None)
    return fields


def age(then: datetime) -> str:
    now = current().clock()
    minutes = (now - then) // timedelta(minutes=1)
    if minutes < 1:
        return _("just now")
    if minutes < 60:
        return _("%(n)d min ago", n=minutes)
    if minutes < 24 * 60:
        return _("%(n)d h ago", n=minutes // 60)
    if minutes < 30 * 24 * 60:
        return _("%(n)d d ago", n=minutes // (24 * 60))
    return day(then, "medium")


def day(when: datetime, length: str = "long") -> str:
    return calendar_day(when.astimezone(current().settings.zone).date(), length)


def calendar_day(when: date, length: str = "long") -> str:
    return dates.format_date(when, length, locale=language())


def moment(when: datetime) -> str:
    return f"{day(when, 'medium')} {when.astimezone(current().settings.zone):%H:%M}"


def thousands(count: int) -> str:
    return f"{count:,}"
