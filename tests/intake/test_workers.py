import asyncio
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from catchup.workers import pool
from catchup.workers.pool import SMALL_JOB_BYTES, Workers
from catchup.workers.protocol import WorkerLost
from catchup.workers.resident import Resident

LARGE = SMALL_JOB_BYTES + 1


def run(job, **options):
    async def with_workers():
        async with Workers(**options) as workers:
            return await job(workers)

    return asyncio.run(with_workers())


def freeze(worker):
    os.kill(worker, signal.SIGSTOP)
    os.waitpid(worker, os.WUNTRACED)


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


def test_a_frozen_worker_is_ended_and_replaced(monkeypatch):
    async def job(workers):
        frozen = await workers.call_apart(os.getpid)
        freeze(frozen)
        with monkeypatch.context() as impatient:
            impatient.setattr(pool, "GRACE_SECONDS", 0.1 - 60)
            with pytest.raises(WorkerLost):
                await workers.call_apart(os.getpid)
        assert await workers.call_apart(abs, -1) == 1
        return frozen

    frozen = run(job, seconds=60)
    with pytest.raises(ProcessLookupError):
        os.kill(frozen, 0)


def test_a_worker_ignores_ctrl_c():
    async def job(workers):
        worker = await workers.call(os.getpid, size=LARGE)
        os.kill(worker, signal.SIGINT)
        return worker == await workers.call(os.getpid, size=LARGE)

    assert run(job)


def test_a_busy_worker_does_not_outlive_a_killed_parent():
    script = f"""
import asyncio
from catchup.workers.pool import Workers
asyncio.run(Workers().call(exec, "import time; print('busy', flush=True); time.sleep(50)", size={LARGE}))
"""
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as parent:
        assert parent.stderr.readline() == b"busy\n"
        parent.kill()
        # The worker shares this pipe, which closes only when both have ended.
        assert parent.communicate(timeout=30)[1] == b""


def test_a_resident_stays_until_it_is_let_go():
    resident = Resident("The model")
    worker = resident.call(os.getpid, seconds=30)
    with pytest.raises(ValueError, match="invalid literal"):
        resident.call(int, "x", seconds=30)
    assert resident.call(os.getpid, seconds=30) == worker != os.getpid()
    del resident
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


@pytest.mark.parametrize("call", [(os._exit, 9), (re.match, "(a+)+$", "a" * 99 + "!")], ids=["dies", "hangs"])
def test_a_lost_resident_is_replaced(call):
    resident = Resident("The model")
    with pytest.raises(WorkerLost, match="The model crashed or hung"):
        resident.call(*call, seconds=0.5)
    assert resident.call(abs, -1, seconds=30) == 1


def test_a_frozen_resident_is_replaced(monkeypatch):
    resident = Resident("The model")
    freeze(resident.call(os.getpid, seconds=30))
    with monkeypatch.context() as impatient:
        impatient.setattr("catchup.workers.resident.GRACE_SECONDS", 0)
        with pytest.raises(WorkerLost):
            resident.call(abs, -1, seconds=0.1)
    assert resident.call(abs, -1, seconds=30) == 1


def test_threads_that_share_a_resident_get_their_own_answers():
    resident = Resident("The model")
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda n: resident.call(abs, -n, seconds=30), range(200))) == list(range(200))


def test_a_worker_that_reads_feeds_does_not_import_the_store():
    imported = "__import__('catchup.intake.parsing') and sorted(__import__('sys').modules)"
    assert "catchup.store" not in run(lambda workers: workers.call_apart(eval, imported))
