"""The installed `catchup` program, used as a person or another program would use it."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import psutil
import requests
from filelock import FileLock

from benchmarks.servers import feed_urls
from catchup.home import Home

CATCHUP = str(Path(sys.executable).with_name("catchup"))


class Server:
    def __init__(self, process: psutil.Process, port: int) -> None:
        self.process, self._address = process, f"http://127.0.0.1:{port}"
        self.browser = requests.Session()
        self.browser.trust_env = False

    def get(self, path: str) -> str:
        return _text(self.browser.get(self._address + path))

    def post(self, path: str, **form: Any) -> str:
        return _text(self.browser.post(self._address + path, form))

    def form_token(self) -> str:
        return re.findall(r'name="token" value="([^"]+)"', self.get("/feeds"))[0]

    def wait_until_idle(self) -> None:
        while self.process.cpu_percent(interval=2) > 2 or self.process.children():
            pass

    def megabytes(self) -> float:
        """Resident memory, of its worker processes too."""
        total = 0
        for each in (self.process, *self.process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):  # a worker that has just ended
                total += each.memory_info().rss
        return total / 1e6


@dataclass(frozen=True)
class Program:
    home: Path

    @classmethod
    def subscribed(cls, home: Path, port: int, **settings: Any) -> Self:
        """On a home that follows the press at this port."""
        home.mkdir(parents=True, exist_ok=True)
        feeds = [{"url": url, "folder": f"Folder {n % 10}"} for n, url in enumerate(feed_urls(port))]
        (home / "feeds.yaml").write_text(json.dumps({"full_text": "never", **settings, "feeds": feeds}, indent=1))
        return cls(home)

    def command(self, *arguments: str) -> list[str]:
        return [CATCHUP, "--home", str(self.home), *arguments]

    def run(self, *arguments: str) -> str:
        done = subprocess.run(self.command(*arguments), capture_output=True, text=True)
        assert done.returncode == 0, f"catchup {' '.join(arguments)}: {done.stdout}{done.stderr}"
        return done.stdout

    def rows(self, *arguments: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.run(*arguments, "--json").splitlines()]

    def lock(self, stage: str) -> FileLock:
        """It is held for as long as that stage of the background work runs."""
        return FileLock(Home(self.home).locks / stage)

    @contextmanager
    def serving(self, port: int, *options: str) -> Iterator[Server]:
        with psutil.Popen(self.command("serve", "--port", str(port), *options), stdout=subprocess.DEVNULL) as process:
            try:
                yield _once_up(Server(process, port))
            finally:
                process.terminate()


def _once_up(server: Server) -> Server:
    while server.process.status() != psutil.STATUS_ZOMBIE:
        with suppress(requests.ConnectionError):
            server.get("/healthz")
            return server
        time.sleep(0.02)
    raise SystemExit("The server did not start.")


def _text(response: requests.Response) -> str:
    response.raise_for_status()
    return response.text
