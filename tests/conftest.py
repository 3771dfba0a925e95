import json
import os
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from click.testing import CliRunner
from hypothesis import settings

from catchup.app import App
from catchup.app.work import refresh
from catchup.cli import main
from catchup.home import Home
from tests.support.model import ScriptedModel
from tests.support.site import Site

pytest_plugins = ["tests.support.browser"]

os.environ["HF_HUB_OFFLINE"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

WORDS_ONLY = {"timezone": "UTC", "full_text": "never", "embeddings": {"model": "none"}, "entailment": "none"}


class StoppedClock:
    def __init__(self):
        self.now = datetime(2026, 3, 10, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock():
    return StoppedClock()


@pytest.fixture
def site():
    with closing(Site()) as site:
        yield site


@pytest.fixture
def model():
    with closing(ScriptedModel()) as model:
        yield model


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "home")
    home.create()
    return home


@pytest.fixture
def configure(home):
    """Changes keys of the home's feeds.yaml, which starts with the local models turned off."""
    current = dict(WORDS_ONLY)

    def configure(**changes):
        current.update(changes)
        draft = home.path / "feeds.new"
        draft.write_text(json.dumps({key: value for key, value in current.items() if value is not None}, indent=1))
        draft.replace(home.settings_file)

    configure()
    return configure


@pytest.fixture
def app(home, configure, clock):
    with App(home, clock) as app:
        yield app


@pytest.fixture
def stock(app, site, configure):
    """Takes a mapping of outlet to Items through the whole pipeline, and returns all articles by title."""
    feeds = {}

    def stock(outlets):
        feeds.update({outlet: site.publish(outlet, items) for outlet, items in outlets.items()})
        configure(feeds=list(feeds.values()))
        refresh(app)
        return {article.title: article for article in app.store.articles.newest(limit=10_000)}

    return stock


@pytest.fixture
def catchup(home, configure):
    """Runs a command on the home. With --json, the result's `rows` are the parsed lines."""

    def run(*words):
        result = CliRunner().invoke(main, ["--home", str(home.path), *map(str, words)], catch_exceptions=False)
        if "--json" in words:
            result.rows = [json.loads(line) for line in result.stdout.splitlines()]
        return result

    return run


@pytest.fixture(scope="session")
def needs():
    """Skips a test for want of a browser, a model or a program; CI must have them all."""

    def needs(present, what):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")

    return needs
