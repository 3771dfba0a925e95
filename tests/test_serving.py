"""The server as a real process."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import UTC, datetime
from tempfile import gettempdir
from urllib.request import urlopen

from catchup.app import work
from catchup.scheduler import Background
from tests.support.library import demo_outlets

# CI sets this to try an installed wheel.
PROGRAM = [os.environ["CATCHUP_PROGRAM"]] if "CATCHUP_PROGRAM" in os.environ else [sys.executable, "-m", "catchup"]


@contextmanager
def running(*words, **environment):
    """Gives a function that reads a page, and stops the server with Ctrl-C."""
    command = [*PROGRAM, *map(str, words), "--port", "0"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | environment,
        cwd=gettempdir(),
    ) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())[0]

            def get(path):
                with urlopen(address + path) as response:
                    return response.read().decode()

            yield get
        finally:
            process.send_signal(signal.SIGINT)
            out, errors = process.communicate(timeout=60)
    assert (process.returncode, "Traceback" in errors, out.endswith("Stopped.\n")) == (0, False, True), errors


def eventually(condition):
    for _ in range(600):
        if found := condition():
            return found
        time.sleep(0.1)
    raise AssertionError("it never happened")


def test_serve_polls_at_once_and_works_beside_commands(home, site, configure, catchup):
    configure(feeds=[site.publish(name, items) for name, items in demo_outlets(datetime.now(UTC)).items()])
    with running("--home", home.path, "serve") as get:
        eventually(lambda: any(a["summary"] for a in json.loads(get("/api/search?q=puffins"))["articles"]))
        assert catchup("refresh").exit_code == 0
        assert len(catchup("articles", "--all", "--json").rows) == 40

        second = catchup("serve", "--port", 0)
        assert (second.exit_code, "already serving" in second.stderr) == (1, True)


def test_the_server_says_once_that_it_is_offline(app, configure, monkeypatch, caplog):
    configure(feeds=["http://one.test/feed", "http://two.test/feed"])
    monkeypatch.setenv("http_proxy", "http://127.0.0.1:9")
    polls, poll = [], work.poll
    monkeypatch.setattr(work, "poll", lambda *given, **options: polls.append(poll(*given, **options)) or polls[-1])
    with Background(app, scheduled=False):
        eventually(lambda: app.work_wanted.set() or len(polls) > 2)
    assert caplog.text.count("catchup demo") == 1


def test_with_no_schedule_nothing_is_fetched(home, site, configure):
    configure(feeds=[site.publish("Courier", [])])
    with running("--home", home.path, "serve", "--no-schedule") as get:
        get("/healthz")
    assert site.requests == []


def test_the_demo_opens_with_stories_a_post_and_a_digest_though_no_model_can_be_had(tmp_path):
    with running("demo", HF_HOME=str(tmp_path), HTTP_PROXY="http://127.0.0.1:9") as get:
        assert "Orrin Vale" in get("/")
        assert "second ledger" in get("/posts/1")
        assert "Storm Ilka" in get("/digests/1")
        assert "Corran Sound" in get("/write")
        assert "referendum" in get("/api/search?q=signatures"), "the teaser was completed from its page"
        eventually(lambda: "words alone" in get("/"))
