"""Upgrades, and what happens when the disk or the file fails."""

import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from catchup.app import App
from catchup.store import files, migrations, trouble
from tests.support.site import Item


@pytest.fixture
def upgrade(tmp_path):
    """Python that makes CatchUp a later version, with two more migrations."""
    scripts = [tmp_path / "900_shout.sql", tmp_path / "901_notes.sql"]
    # The small cache makes SQLite write the change to disk before it is committed.
    scripts[0].write_text("pragma cache_size = 1;\nupdate articles set title = upper(title) || '!';\n")
    scripts[1].write_text("create table notes (text);\n")
    return f"from catchup.store import migrations as m; m.SCRIPTS += map(m.Path, {list(map(str, scripts))})"


def test_a_new_home_is_not_backed_up(library, home):
    assert not (home.data / migrations.BACKUPS).exists()


def test_an_upgrade_saves_a_copy_that_the_old_version_restores(catchup, process, upgrade, library, home, articles):
    before = articles(home)
    upgraded = process("articles", first=upgrade)
    copy = home.data / "backups" / "before-900_shout.db"
    assert "NOTE 1!" in upgraded.stdout
    assert str(copy) in upgraded.stderr
    assert catchup("restore", copy).exit_code == 0
    assert articles(home) == before
    assert "/log" in home.settings_file.read_text()


def test_an_upgrade_keeps_the_last_three_copies_and_all_that_it_did_not_make(process, upgrade, library, home):
    folder = home.data / migrations.BACKUPS
    (folder / "replaced-2026-03-10-x" / "data").mkdir(parents=True)
    others = ["before-my-holiday.db", "mine.zip", "replaced-2026-03-10-x/data/catchup.db"]
    earlier = [f"before-{script.stem}.db" for script in migrations.SCRIPTS[1:5]]
    for name in others + earlier:
        (folder / name).touch()
    process("feeds", first=upgrade)
    left = {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}
    assert left == {*others, *earlier[-2:], "before-900_shout.db"}


def test_a_newer_database_is_refused_untouched(catchup, process, upgrade, library, home, tmp_path):
    process("feeds", first=upgrade)
    before = home.database.read_bytes()
    assert catchup("backup", tmp_path / "newer.zip").exit_code == 0
    for command in (["refresh"], ["doctor"], ["restore", tmp_path / "newer.zip"]):
        result = catchup(*command)
        assert (result.exit_code, "written by a newer CatchUp" in result.output) == (1, True)
    assert home.database.read_bytes() == before


def test_an_upgrade_that_is_killed_changes_nothing_and_is_done_once(process, upgrade, library, home, articles):
    before = articles(home)
    die = (
        "import os; m._statements = lambda sql, f=m._statements: os.kill(os.getpid(), 9) if 'notes' in sql else f(sql)"
    )
    assert process("feeds", first=f"{upgrade}\n{die}").returncode == -signal.SIGKILL
    assert articles(home) == before

    with ThreadPoolExecutor() as both:
        for result in both.map(lambda _: process("articles", first=upgrade), range(2)):
            assert (result.returncode, result.stdout.count("!")) == (0, 3)
    with files.opened(home.data / "backups" / "before-900_shout.db") as copy:
        assert copy.execute("select min(title) from articles").fetchone() == ("Note 0",)


def test_no_upgrade_without_room_for_the_copy(process, upgrade, full_disk, library, home, articles):
    before = articles(home)
    result = process("feeds", first=f"{upgrade}\n{full_disk}")
    assert "nothing was upgraded. The disk" in result.stderr
    assert articles(home) == before
    assert list((home.data / "backups").iterdir()) == []


def test_a_full_disk_is_named_and_nothing_is_lost(catchup, process, full_disk, library, site, home, articles):
    site.publish("Log", library + [Item(f"More {n}", " ".join(f"w{n}x{i}" for i in range(500))) for n in range(30)])
    result = process("refresh", "--fetch-only", first=full_disk)
    assert (result.returncode, "free space" in result.stderr, "Traceback" in result.stderr) == (1, True, False)
    assert len(articles(home)) == 3
    catchup("refresh", "--fetch-only")
    assert len(articles(home)) == 33


def test_a_run_with_no_room_even_for_its_failure_says_why_and_can_be_resumed(catchup, process, library):
    fills_up = """
import resource
from catchup.writing.runner import Runner
Runner.execute = lambda *given, f=Runner.execute: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)) or f(*given)
"""
    result = process("run", "digest", first=fills_up)
    assert (result.returncode, result.stderr) == (1, f"Error: {trouble.UNWRITABLE}\n")
    assert catchup("resume", 1).exit_code == 0


def test_a_write_that_finds_no_room_leaves_the_connection_usable(library, home):
    with App(home) as app:
        app.store.database.read("pragma max_page_count = 1")  # SQLite takes it as: no more than now
        with pytest.raises(sqlite3.OperationalError) as failure:
            app.store.preferences.set("large", "x" * 1_000_000)
        assert str(trouble.explained(failure.value)) == trouble.FULL
        assert app.store.marks.set([1], read=True).articles == 1


@pytest.mark.parametrize("keep", [0, 8192])
def test_a_damaged_database_is_named_and_left_as_it_is(catchup, library, home, damage, keep):
    damage(keep)
    before = home.database.read_bytes()
    result = catchup("articles")
    assert (result.exit_code, result.stderr) == (1, f"Error: {trouble.DAMAGED}\n")
    assert home.database.read_bytes() == before
