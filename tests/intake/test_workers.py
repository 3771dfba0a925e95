import asyncio
import os
import re
import signal
import subprocess
import sys

import pytest

from catchup.workers import SMALL_JOB_BYTES, WorkerLost, Workers

LARGE = SMALL_JOB_BYTES + 1


def run(job, **options):
    async def with_workers():
        async with Workers(**options) as workers:
            return await job(workers)

    return asyncio.run(with_workers())


def test_a_small_job_starts_no_process():
    assert run(lambda workers: workers.call(os.getpid, size=1000)) == os.getpid()


def test_a_worker_ends_with_its_job():
    worker = run(lambda workers: workers.call(os.getpid, size=LARGE))
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


@pytest.mark.parametrize(
    ("call", "error"),
    [((os._exit, 9), WorkerLost), ((re.match, "(a+)+$", "a" * 99 + "!"), WorkerLost), ((int, "x"), ValueError)],
    ids=["dies", "hangs in C", "raises"],
)
def test_a_bad_call_costs_only_itself(call, error):
    async def job(workers):
        calls = [(abs, -1), call, (abs, -2), (print, "noise"), (abs, -3)]
        return await asyncio.gather(*(workers.call(*each, size=LARGE) for each in calls), return_exceptions=True)

    first, bad, *rest = run(job, seconds=1)
    assert (first, type(bad), rest) == (1, error, [2, None, 3])


def test_a_worker_ignores_ctrl_c():
    async def job(workers):
        worker = await workers.call(os.getpid, size=LARGE)
        os.kill(worker, signal.SIGINT)
        return worker == await workers.call(os.getpid, size=LARGE)

    assert run(job)


def test_a_busy_worker_does_not_outlive_a_killed_parent():
    script = f"""
import asyncio
from catchup.workers import Workers
asyncio.run(Workers().call(exec, "import time; print('busy', flush=True); time.sleep(50)", size={LARGE}))
"""
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as parent:
        assert parent.stderr.readline() == b"busy\n"
        parent.kill()
        # The worker shares this pipe, which closes only when both have ended.
        assert parent.communicate(timeout=30)[1] == b""
