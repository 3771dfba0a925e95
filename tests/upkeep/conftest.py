import subprocess
import sys

import pytest

from catchup.app import App
from tests.support.site import Item


@pytest.fixture
def library(catchup, site, configure):
    """A home with three articles, which nothing has open."""
    items = [Item(f"Note {n}", f"The buoy numbered {n} is adrift off Skerry Island.") for n in range(3)]
    configure(feeds=[site.publish("Log", items)])
    catchup("refresh")
    return items


@pytest.fixture
def articles():
    def articles(home):
        with App(home) as app:
            return app.store.articles.newest(limit=1000)

    return articles


@pytest.fixture
def damage(home):
    """Overwrites all of the database but its first few pages, as a failing disk might."""

    def damage(keep=8192):
        whole = home.database.read_bytes()
        home.database.write_bytes(whole[:keep].ljust(len(whole), b"\xff"))

    return damage


@pytest.fixture
def process(home):
    """Runs a command in a process of its own, after some Python that sets the scene."""

    def run(*words, first="pass"):
        program = f"{first}\nfrom catchup.cli import main\nmain()"
        command = [sys.executable, "-c", program, "--home", home.path, *words]
        return subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)

    return run


@pytest.fixture
def full_disk():
    """Python after which the system refuses to let any file grow past 64 KB, and which saves no cut-off bytecode."""
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (65536, 65536))"
    return f"import sys; sys.dont_write_bytecode = True; {limit}"
