"""Checking a home, and saying how to mend what is wrong with it."""

import shutil
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import Literal

from jinja2 import Environment, TemplateSyntaxError

from catchup.app import App, delivering, subscriptions
from catchup.delivery.publishing import posts_folder
from catchup.delivery.sending import UNUSABLE
from catchup.errors import BadInput, CatchUpError
from catchup.home import Home
from catchup.models.connect import try_model
from catchup.models.shelf import MISSING, OFF
from catchup.settings.file import SettingsFile
from catchup.store import Store, files
from catchup.store.migrations import BACKUPS
from catchup.store.trouble import explained

LITTLE_SPACE = 200_000_000
TRIAL_BYTES = 1_000_000
SECONDS_FOR_A_MODEL = 60
FEEDS_NAMED = 5


@dataclass(frozen=True, slots=True)
class Finding:
    area: str
    status: Literal["ok", "warning", "problem"]
    message: str
    fix: str = ""


def examine(home: Home) -> Iterator[Finding]:
    """Asks each configured model one short question. It fetches no feed, and sends nothing to delivery addresses."""
    home.create()
    basics = [_settings(home), _database(home)]
    yield from (*basics, *_disk(home))
    if any(finding.status == "problem" for finding in basics):
        yield Finding("the rest", "warning", "Not checked.", "Mend the above, then run this again.")
        return
    with App(home) as app:
        for check in (_feeds, _workflows, _templates, _language_models, _local_models, _delivery, _publishing):
            yield from check(app)


def _settings(home: Home) -> Finding:
    try:
        SettingsFile(home).current()
    except BadInput as error:
        return Finding("settings", "problem", str(error), f"Correct it in {home.settings_file}.")
    exists = home.settings_file.exists()
    return Finding("settings", "ok", f"{home.settings_file} {'is valid' if exists else 'is absent: defaults apply'}.")


def _database(home: Home) -> Finding:
    try:
        if home.database.exists() and (fault := files.damage(home.database)):
            fix = (
                f"Stop the server and run “catchup restore FILE” on your latest backup, or on a copy in "
                f"{home.data / BACKUPS}. With neither, move catchup.db* out of {home.data} and run "
                "“catchup refresh”: your feeds and settings are not in the database."
            )
            return Finding("database", "problem", f"{home.database} is damaged ({fault}).", fix)
        Store(home.database).database.close()
    except (CatchUpError, sqlite3.Error) as error:
        return Finding("database", "problem", f"{home.database} cannot be opened.", str(explained(error)))
    return Finding("database", "ok", f"{home.database} is sound ({home.database.stat().st_size / 1e6:,.1f} MB).")


def _disk(home: Home) -> Iterator[Finding]:
    try:  # free space says nothing of a quota, or of a folder that is read-only
        with TemporaryFile(dir=home.data) as trial:
            trial.write(bytes(TRIAL_BYTES))
    except OSError as error:
        fix = "Check the disk's free space, this user's quota, and that this user owns the folder."
        yield Finding("disk", "problem", f"Nothing more can be saved in {home.data}: {error.strerror}.", fix)
    if (free := shutil.disk_usage(home.data).free) < LITTLE_SPACE:
        fix = f"Free some space. Old copies in {home.data / BACKUPS} may be deleted, and keep_days limits growth."
        yield Finding("disk", "warning", f"Only {free / 1e6:.0f} MB is free.", fix)
    secrets = home.secrets_file
    if secrets.exists() and secrets.stat().st_mode & 0o044 and home.data.stat().st_mode & 0o011:
        yield Finding("disk", "warning", "Other users can read your secrets.", f"Run “chmod 600 {secrets}”.")


def _feeds(app: App) -> Iterator[Finding]:
    feeds = subscriptions.listing(app)
    failing = [feed for feed in feeds if feed.error]
    if not feeds:
        yield Finding("feeds", "warning", "There are no feeds.", "Run “catchup add URL” or “catchup import FILE”.")
    elif offline := next((notice for notice in app.store.notices.all() if notice.key == "offline"), None):
        fix = "Check the connection, the firewall and HTTPS_PROXY, then run “catchup refresh”."
        yield Finding("feeds", "warning", f"No site could be reached when last polled. {offline.detail}", fix)
    elif failing:
        named = "".join(f"\n{feed.title}: {feed.error}" for feed in failing[:FEEDS_NAMED])
        fix = "“catchup feeds” lists them all. Correct each address, or run “catchup remove URL”."
        yield Finding("feeds", "warning", f"{len(failing)} of {len(feeds)} failed when last polled.{named}", fix)
    else:
        yield Finding("feeds", "ok", f"{len(feeds)} subscribed, none failing.")


def _workflows(app: App) -> Iterator[Finding]:
    workflows, usable = app.runner.workflows, []
    for name in sorted({*workflows.names(), *(schedule.workflow for schedule in app.settings.schedules)}):
        try:
            usable.append(workflows.load(name).name)
        except BadInput as error:
            shelved = name in workflows.names()
            place = app.home.templates("workflows")[0] if shelved else f"`schedules` in {app.home.settings_file}"
            yield Finding("workflows", "problem", str(error), f"Correct or remove it in {place}.")
    yield Finding("workflows", "ok", f"Ready to run: {', '.join(usable)}.")


def _templates(app: App) -> Iterator[Finding]:
    parser = Environment(extensions=["jinja2.ext.i18n"])
    folders = (app.home.templates(kind)[0] for kind in ("pages", "prompts", "mail"))
    for file in (file for folder in folders for file in sorted(folder.rglob("[!.]*")) if file.is_file()):
        try:
            parser.parse(file.read_text("utf-8"))
        except TemplateSyntaxError as error:
            fix = "Correct it, or delete it to use CatchUp's own."
            yield Finding("templates", "problem", f"{file}, line {error.lineno}: {error.message}", fix)
        except UnicodeError:
            yield Finding("templates", "problem", f"{file} is not UTF-8 text.", "Save it as UTF-8.")


def _language_models(app: App) -> Iterator[Finding]:
    if not (llm := app.settings.llm):
        yield Finding("model", "ok", "None is connected, so the built-in engine does everything.")
        return
    for name in dict.fromkeys([llm.model, *llm.models.values()]):
        trial = llm.model_copy(update={"model": name, "timeout": min(llm.timeout, SECONDS_FOR_A_MODEL)})
        try:
            yield Finding("model", "ok", f"{name} answered in {try_model(trial):.1f} s.")
        except CatchUpError as error:
            fix = "Change it under Settings, Model, or as `llm` in feeds.yaml."
            yield Finding("model", "problem", f"{name}: {error}", fix)


def _local_models(app: App) -> Iterator[Finding]:
    chosen = {"embeddings": app.settings.embeddings.model, "entailment": app.settings.entailment}
    for role, name in chosen.items():
        try:
            if name == OFF or _works(app, role):
                yield Finding(role, "ok", "Turned off." if name == OFF else f"{name} is ready.")
                continue
        except CatchUpError as error:
            yield Finding(role, "problem", f"{name}: {error}", f"Correct `{role}` in feeds.yaml.")
            continue
        causes = "".join(f"\n{notice.detail}" for notice in app.store.notices.all() if notice.message == MISSING[role])
        yield Finding(role, "warning", MISSING[role] + causes, f"Run “catchup download” to get {name}.")


def _works(app: App, role: str) -> bool:
    if role == "entailment":
        return app.models.entailment() is not None
    embedder = app.models.embedder()
    return embedder is not None and len(embedder.embed(["Are you ready?"])) == 1


def _delivery(app: App) -> Iterator[Finding]:
    errors = {target.key: delivery.error for target, delivery in delivering.failures(app)}
    if not (targets := delivering.targets(app)):
        yield Finding("delivery", "ok", "Digests are not sent anywhere.")
    for target in targets:
        if not target.usable:
            yield Finding("delivery", "problem", f"{target.name}: {UNUSABLE}", "Correct digest.deliver in feeds.yaml.")
        elif target.key in errors:
            fix = "Check the address, then send a test from Digests, Delivery."
            yield Finding("delivery", "problem", f"{target.name} failed: {errors[target.key]}", fix)
        else:
            yield Finding("delivery", "ok", f"{target.name} is well formed; nothing was sent to it.")


def _publishing(app: App) -> Iterator[Finding]:
    if not (publish := app.settings.publish):
        return
    try:
        yield Finding("publishing", "ok", f"Posts go to {posts_folder(publish, app.home.path)}.")
    except BadInput:
        fix = "Create it, or correct publish.folder in feeds.yaml."
        yield Finding("publishing", "problem", f"The folder {publish.folder} does not exist.", fix)
