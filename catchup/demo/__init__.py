"""A throwaway home, filled through the real pipeline from fictional feeds."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ruamel.yaml import YAML

from catchup.app import App, digests, work
from catchup.clock import utc_now
from catchup.demo.press import sample_feeds
from catchup.home import Home
from catchup.records import Notice
from catchup.store.runs import Request

TOPIC = "the Orrin Vale fraud trial"
NOTICE = Notice("demo", "This is a demo. The news is invented, and nothing that you do here is kept.")


@contextmanager
def demo_app() -> Iterator[App]:
    """Has articles, a post and a digest from the start. Uses the embedding model only if it is here already."""
    with TemporaryDirectory(prefix="catchup-demo-") as folder, sample_feeds(utc_now()) as feeds:
        home = Home(Path(folder))
        YAML().dump({"feeds": feeds}, home.settings_file)
        with App(home) as app:
            app.store.notices.post(NOTICE)
            work.poll(app, everything=True)
            work.extract(app)
            work.analyse(app)
            app.runner.execute(app.runner.create("blog", Request(TOPIC)))
            digests.make_digest(app)
            yield app
