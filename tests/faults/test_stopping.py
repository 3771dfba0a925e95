"""Ctrl-C, SIGTERM and kill -9 on real processes, at awkward moments."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest

from catchup.app import work
from tests.support.library import demo_outlets
from tests.support.site import Reply


@pytest.fixture
def stall():
    """A route that gives no answer until the test is over. Its `reached` tells when it has been asked."""

    def stall(_):
        stall.reached.set()
        over.wait()
        return Reply(headers={"Content-Length": "0"})

    stall.reached, over = threading.Event(), threading.Event()
    yield stall
    over.set()


@pytest.fixture
def feeds(site, configure):
    feeds = [site.publish(outlet, items) for outlet, items in demo_outlets(datetime.now(UTC)).items()]
    configure(feeds=feeds)
    return feeds


@contextmanager
def started(home, *words):
    command = [sys.executable, "-m", "catchup", "--home", home.path, *words]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(condition, process):
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            process.kill()
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)


def ending(process, number):
    """Workers share the pipes, which therefore close only when they have ended too."""
    process.send_signal(number)
    process.wait(25)
    assert "Traceback" not in process.communicate(timeout=25)[1]
    return process.returncode


@pytest.mark.parametrize(
    ("words", "setting", "number", "status"),
    [
        (["refresh"], "llm", signal.SIGINT, 1),
        (["serve", "--port", "0"], "llm", signal.SIGTERM, 0),
        (["serve", "--port", "0"], "embeddings", signal.SIGINT, 0),
    ],
)
def test_a_stalled_model_is_not_waited_for(words, setting, number, status, app, feeds, model, configure, stall):
    model.answer = model.routes["/v1/embeddings"] = stall
    configure(**{setting: model.settings})
    with started(app.home, *words) as process:
        wait_for(stall.reached.is_set, process)
        assert ending(process, number) == status
    assert app.store.notices.all() == []


@pytest.mark.parametrize(("number", "status"), [(signal.SIGTERM, 0), (signal.SIGKILL, -signal.SIGKILL)])
def test_a_first_import_that_is_cut_off_is_finished_later(number, status, app, feeds, site, configure, stall):
    site.routes["/slow"] = stall
    configure(feeds=[*feeds, f"{site.url}/slow"])
    with started(app.home, "serve", "--port", "0") as process:
        wait_for(stall.reached.is_set, process)
        wait_for(app.store.articles.last_id, process)
        assert ending(process, number) == status
    configure(feeds=feeds)
    work.refresh(app)
    articles = app.store.articles.newest(limit=1000)
    assert len(articles) == len({article.url for article in articles if article.story}) == 40


def test_a_stalled_mcp_server_is_ended_too(app, model, configure):
    stalling = "import os, time; os.symlink(str(os.getpid()), 'pid'); time.sleep(50)"
    configure(llm=model.settings, mcp={"slow": {"command": sys.executable, "args": ["-c", stalling]}})
    with started(app.home, "ask", "Use slow to look up the tides") as process:
        wait_for((app.home.path / "pid").is_symlink, process)
        assert ending(process, signal.SIGINT) == 1
    with pytest.raises(ProcessLookupError):
        os.kill(int((app.home.path / "pid").readlink().name), 0)


def test_ctrl_c_ends_the_mcp_command_while_it_waits_for_input(app):
    with started(app.home, "mcp") as process:
        print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": "ping"}), file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["id"] == 1
        assert ending(process, signal.SIGINT) == -signal.SIGINT


def test_closing_the_database_spares_a_thread_in_the_middle_of_a_query(app):
    database, begun, closed, rows = app.store.database, threading.Event(), threading.Event(), []

    def read():
        cursor = database.read("select value from json_each('[1, 2, 3]')")
        begun.set()
        closed.wait()
        rows.extend(row[0] for row in cursor)

    thread = threading.Thread(target=read)
    thread.start()
    begun.wait()
    database.close()
    closed.set()
    thread.join()
    assert rows == [1, 2, 3]
