"""Wiring the runner to every step that a workflow can name."""

from catchup.analysis.wishes import wishes
from catchup.app import App
from catchup.app.digests import digest_steps
from catchup.app.tools import assistant_steps
from catchup.writing.blog import catalogue
from catchup.writing.runner import Runner
from catchup.writing.steps import Tools
from catchup.writing.workflows import Workflows


def new_runner(app: App) -> Runner:
    def persona() -> str:
        return wishes(app.store).voice(app.settings.persona)

    tools = Tools(app.store, app.search, app.models, app.settings_file.current, persona, app.clock)
    steps = [*catalogue.STEPS, *digest_steps(app), *assistant_steps(app)]
    return Runner(tools, Workflows(app.home.templates("workflows"), steps), app.home.locks, app.stopping)
