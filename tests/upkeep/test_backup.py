import sqlite3
import threading
import zipfile
from contextlib import closing

import pytest
from filelock import FileLock

from catchup.app import App, backup
from catchup.clock import utc_now
from catchup.errors import BadInput
from catchup.home import Home
from tests.support.site import Item


@pytest.fixture
def saved(catchup, library, tmp_path):
    assert catchup("backup", tmp_path / "saved.zip").exit_code == 0
    return tmp_path / "saved.zip"


def contents(home):
    files = (file for file in home.path.rglob("*") if file.is_file() and file.parent.name != "locks")
    return {file.relative_to(home.path).as_posix(): file.read_bytes() for file in files}


def test_a_backup_moves_the_whole_home_and_nothing_else(catchup, library, home, articles, tmp_path):
    own = {"data/secrets.env": b"KEY=1", "templates/prompts/書く.md": b"Write.", "data/digests/today.md": b"News."}
    for name, content in {**own, "diary.txt": b"Mine.", "data/backups/old.db": b"Old."}.items():
        (home.path / name).parent.mkdir(parents=True, exist_ok=True)
        (home.path / name).write_bytes(content)
    catchup("mark", "starred", 2)
    catchup("backup", saved := tmp_path / "saved.zip")

    moved = Home(tmp_path / "new ?#% home")
    assert backup.restore(moved, saved, utc_now()) is None
    restored = contents(moved)
    assert restored.pop("data/catchup.db")
    assert restored == {**own, "feeds.yaml": home.settings_file.read_bytes()}
    assert articles(moved) == articles(home)
    assert [path.stat().st_mode & 0o077 for path in (saved, moved.secrets_file, moved.data)] == [0, 0, 0]


def test_a_backup_is_of_one_moment_while_the_server_writes(app, home, tmp_path):
    def write():
        while not app.stopping.is_set():
            with app.store.database.write():
                count = app.store.preferences.get("first", 0) + 1
                app.store.preferences.set("first", count)
                app.store.preferences.set("padding", str(count) * 50_000)
                app.store.preferences.set("last", count)
            written.set()

    written, writer = threading.Event(), threading.Thread(target=write)
    writer.start()
    try:
        written.wait()
        backup.back_up(home, tmp_path / "live.zip")
    finally:
        app.stopping.set()
        writer.join()
    backup.restore(copy := Home(tmp_path / "copy"), tmp_path / "live.zip", utc_now())
    with App(copy) as restored:
        assert restored.store.preferences.get("first") == restored.store.preferences.get("last") > 0


def test_restoring_keeps_what_it_replaces_as_a_home(catchup, saved, home, articles, configure):
    before = articles(home)
    catchup("mark", "read", "--all")
    configure(language="ja")
    later = articles(home)
    kept = Home(home.path / catchup("restore", saved).stdout.split()[-1])
    assert (articles(home), articles(kept)) == (before, later)
    assert ["language" in place.settings_file.read_text() for place in (home, kept)] == [False, True]


def test_no_id_is_given_out_twice_after_restoring(catchup, saved, library, site, home, articles):
    site.publish("Log", [*library, Item("Lost", "The quay is closed.")])
    catchup("refresh")
    catchup("restore", saved)
    site.publish("Log", [*library, Item("Next", "The tide is out.")])
    catchup("refresh")
    assert sorted(article.id for article in articles(home)) == [1, 2, 3, 5]


def test_a_link_to_a_lost_digest_does_not_lead_to_a_later_one(catchup, saved):
    [lost] = catchup("digest", "--json").rows
    catchup("restore", saved)
    [later] = catchup("digest", "--json").rows
    assert (lost["id"], later["id"]) == (1, 2)


@pytest.mark.parametrize("keep", [0, 8192])
def test_restoring_mends_a_home_that_does_not_open(catchup, saved, home, articles, damage, keep):
    before = articles(home)
    damage(keep)
    home.settings_file.write_text("feeds: [")
    assert catchup("restore", saved).exit_code == 0
    assert articles(home) == before


def test_restoring_waits_for_the_server_and_other_commands(catchup, saved, home):
    with FileLock(home.locks / "serving"):
        assert "is serving" in catchup("restore", saved).stderr
    with App(home):
        assert "has the database open" in catchup("restore", saved).stderr
    assert not (home.data / "backups").exists()


def cut_short(saved):
    saved.write_bytes(saved.read_bytes()[:-100])


def one_byte_changed(saved):
    content = bytearray(saved.read_bytes())
    content[len(content) // 2] ^= 0xFF
    saved.write_bytes(content)


def another_zip(saved):
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("feeds.yaml", "")


def another_database(saved):
    saved.unlink()
    with closing(sqlite3.connect(saved)) as db:
        db.execute("create table recipes (name)")


@pytest.mark.parametrize("spoil", [cut_short, one_byte_changed, another_zip, another_database])
def test_a_bad_backup_changes_nothing(catchup, saved, home, spoil):
    spoil(saved)
    before = contents(home)
    assert "nothing was changed" in catchup("restore", saved).stderr
    assert contents(home) == before


def test_a_backup_cannot_write_outside_its_home(catchup, saved, home, tmp_path):
    with zipfile.ZipFile(saved, "a") as archive:
        for name in ("../../../escaped", f"{tmp_path}/escaped", "escaped"):
            archive.writestr(name, "text")
    assert catchup("restore", saved).exit_code == 0
    assert list(tmp_path.rglob("escaped")) == []


def test_only_an_earlier_backup_is_overwritten(catchup, saved, home):
    before = contents(home)
    assert catchup("backup", saved).exit_code == 0
    assert catchup("backup", home.database).exit_code == catchup("backup", home.settings_file).exit_code == 2
    assert contents(home) == before


def test_a_damaged_database_does_not_replace_a_good_backup(catchup, saved, damage):
    good = saved.read_bytes()
    damage()
    assert "damaged" in catchup("backup", saved).stderr
    assert saved.read_bytes() == good


def test_a_full_disk_spoils_neither_the_backup_nor_the_home(process, full_disk, saved, home, tmp_path):
    before = contents(Home(tmp_path))
    for command in ("backup", "restore"):
        result = process(command, saved, first=full_disk)
        assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert contents(Home(tmp_path)) == before


def test_a_mistyped_folder_is_named(catchup, library, tmp_path):
    assert f"{tmp_path}/missing: No such file" in catchup("backup", tmp_path / "missing" / "saved.zip").stderr
    with pytest.raises(BadInput, match="nothing to back up"):
        backup.back_up(Home(tmp_path / "typo"), tmp_path / "saved.zip")


def test_a_checkouts_templates_are_left_alone(catchup, library, home, monkeypatch, tmp_path):
    (template := home.path / "templates" / "page.html").parent.mkdir()
    template.write_text("Shipped.")
    catchup("backup", tmp_path / "with.zip")
    monkeypatch.setattr(backup, "SHIPPED_TEMPLATES", template.parent)
    catchup("backup", tmp_path / "without.zip")
    assert [catchup("restore", tmp_path / name).exit_code for name in ("with.zip", "without.zip")] == [2, 0]
    assert template.read_text() == "Shipped."
