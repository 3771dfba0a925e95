import pytest

from catchup.app import App, delivering
from catchup.app.digests import make_digest
from tests.support.site import Reply


@pytest.fixture
def doctor(catchup):
    """All that is not well, by area. Each must have a fix, and only a problem fails the command."""

    def doctor():
        result = catchup("doctor", "--json")
        unwell = [row for row in result.rows if row["status"] != "ok"]
        assert all(row["fix"] for row in unwell)
        assert result.exit_code == any(row["status"] == "problem" for row in unwell)
        return {row["area"]: f"{row['status']}: {row['message']} {row['fix']}" for row in unwell}

    return doctor


def test_a_healthy_home(catchup, doctor, library, site):
    site.requests.clear()
    assert doctor() == {}
    assert "ok       feeds       1 subscribed, none failing." in catchup("doctor").stdout
    assert site.requests == []


def test_bad_settings_and_a_damaged_database_are_both_found(doctor, library, home, damage):
    home.settings_file.write_text("language: en\nfeds: []\n")
    damage()
    found = doctor()
    assert "problem: feeds.yaml, line 2" in found["settings"]
    assert "catchup restore" in found["database"]


def test_the_fix_for_a_damaged_database_without_a_backup_works(catchup, doctor, library, home, damage, articles):
    damage()
    assert "move catchup.db* out" in doctor()["database"]
    for file in home.data.glob("catchup.db*"):
        file.rename(home.path / file.name)
    catchup("refresh")
    assert (doctor(), len(articles(home))) == ({}, 3)


def test_a_failing_feed_is_named_without_its_secret(catchup, doctor, site, configure):
    configure(feeds=[f"{site.url}/gone?token=s3cret"])
    catchup("refresh")
    found = doctor()["feeds"]
    assert "404" in found
    assert "s3cret" not in found


@pytest.mark.parametrize(
    ("name", "text", "area", "expected"),
    [
        ("workflows/mine.yaml", "- task: juggle", "workflows", "mine.yaml: task “juggle”"),
        ("prompts/write.md", "Write.\n{% if %}", "templates", "write.md, line 2"),
    ],
)
def test_the_users_own_templates_are_checked(doctor, library, home, name, text, area, expected):
    (file := home.path / "templates" / name).parent.mkdir(parents=True)
    file.write_text(text)
    assert expected in doctor()[area]


def test_a_schedule_must_name_a_workflow(doctor, library, configure):
    configure(schedules=[{"workflow": "blgo"}])
    assert "Did you mean blog?" in doctor()["workflows"]


def test_each_language_model_is_asked_once(doctor, library, model, configure):
    model.answer = "Ready."
    configure(llm={**model.settings, "api_key": "s3cret-key", "models": {"summarize": "small", "plan": "small"}})
    assert (doctor(), len(model.prompts)) == ({}, 2)
    model.answer = Reply('{"error": {"message": "bad key s3cret-key"}}', 401)
    found = doctor()["model"]
    assert "refused the API key" in found
    assert "s3cret" not in found


def test_local_models_that_are_missing_or_unreachable(doctor, library, site, configure):
    configure(entailment="nobody/nothing", embeddings={"model": "remote", "base_url": site.url})
    found = doctor()
    assert "catchup download" in found["entailment"]
    assert found["embeddings"].startswith("problem: remote")


def test_delivery_is_checked_without_sending(doctor, library, site, configure, home):
    configure(digest={"deliver": [site.url.replace("http", "json") + "/s3cret"]})
    site.requests.clear()
    assert (doctor(), site.requests) == ({}, [])

    with App(home) as app:
        delivering.send(app, make_digest(app).id)
    site.requests.clear()
    found = doctor()["delivery"]
    assert ("failed" in found, "s3cret" in found, site.requests) == (True, False, [])

    configure(digest={"deliver": ["pigeon://s3cret"]})
    assert "s3cret" not in doctor()["delivery"]


def test_secrets_that_others_can_read(doctor, library, home):
    home.secrets_file.touch()
    home.secrets_file.chmod(0o644)
    assert doctor() == {}
    home.data.chmod(0o755)
    assert "chmod 600" in doctor()["disk"]


def test_being_offline_is_not_taken_for_healthy_feeds(catchup, doctor, configure, monkeypatch):
    configure(feeds=["http://one.test/feed"])
    monkeypatch.setenv("http_proxy", "socks5://127.0.0.1")
    monkeypatch.setenv("no_proxy", "localhost")
    catchup("refresh")
    assert "No site could be reached" in doctor()["feeds"]


def test_the_publish_folder_must_exist(doctor, library, configure, home):
    configure(publish="site")
    assert "site does not exist" in doctor()["publishing"]
    (home.path / "site").mkdir()
    assert doctor() == {}


def test_a_disk_that_has_space_but_takes_no_more_is_found(process, full_disk, library):
    result = process("doctor", first=full_disk)
    assert (result.returncode, "Nothing more can be saved" in result.stdout) == (1, True)
