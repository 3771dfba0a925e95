from datetime import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catchup.app import subscriptions
from catchup.errors import BadInput
from catchup.settings.editing import assign, edited
from catchup.settings.file import SettingsFile
from catchup.settings.reading import literal, read_settings

TYPED = """\
# My reading

persona: |
  Brisk.
  # Not a comment.
feeds:
- a.test/feed  # daily

# The coast
- {url: b.test/feed, title: 1.10}
# - c.test/feed

# Mornings
digest:
  at: 7:00  # before the ferry
"""
NEW = b'<outline xmlUrl="https://d.test/feed"/>'


@pytest.fixture
def file(home, app):
    home.settings_file.write_text(TYPED)
    return home.settings_file


def test_edits_keep_comments_and_layout(app, file):
    subscriptions.remove(app, subscriptions.find(app, "a.test/feed").id)
    subscriptions.import_opml(app, NEW)
    app.settings_file.update({"digest.stories": 5, "language": "ja"})
    assert file.read_text() == (
        TYPED.replace("- a.test/feed  # daily\n", "")
        .replace("feeds:", "language: ja\nfeeds:")
        .replace("1.10}\n", "1.10}\n- https://d.test/feed\n")
        + "  stories: 5\n"
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# Nothing yet\n", "# Nothing yet\nfeeds:\n  - https://d.test/feed\n"),
        ("feeds: []\n", "feeds:\n  - https://d.test/feed\n"),
        ("# Mine\r\n- a.test  # daily\r\n", "# Mine\r\n- a.test  # daily\r\n- https://d.test/feed\r\n"),
        ("a.test\n# Coast\nb.test", "- a.test\n# Coast\n- b.test\n- https://d.test/feed\n"),
    ],
)
def test_every_form_of_file_can_be_added_to(before, after, app, file):
    file.write_bytes(before.encode())
    subscriptions.import_opml(app, NEW)
    assert file.read_bytes().decode() == after


def test_update_sets_deletes_and_spells_out_short_forms(app, file):
    file.write_text("- a.test\n")
    app.settings_file.update({"llm": "small", "digest.at": time(7, 30), "rules": ({"mute": "x", "tag": None},)})
    app.settings_file.update({"llm.timeout": 5, "digest.at": None, "publish.folder": None})
    assert app.settings_file.reading().written == {
        "llm": {"model": "small", "timeout": "5"},
        "rules": [{"mute": "x"}],
        "feeds": ["a.test"],
    }


@settings(max_examples=50)
@given(st.text(st.sampled_from("a1 \n\t#:-'\"${}[]|>&*!%é\u00a0\u2028\x85\x00"), max_size=12))
def test_any_text_is_stored_as_text(text):
    written = edited(TYPED, lambda document: assign(document, "persona", literal(text)))
    read = read_settings(written.encode(), {}).settings
    assert (read.persona, len(read.feeds)) == (text.strip(), 2)


def test_an_invalid_change_leaves_the_file_alone(app, file):
    with pytest.raises(BadInput, match=r"^digest\.at: “noon” is not a time"):
        app.settings_file.update({"digest.at": "noon"})
    assert file.read_text() == TYPED


def test_a_mistake_keeps_the_last_good_version_and_is_never_overwritten(app, file, catchup):
    assert len(subscriptions.listing(app)) == 2
    file.write_text(TYPED + "langauge: ja\n")
    assert len(subscriptions.listing(app)) == 2
    assert "line 16" in app.settings_file.problem
    assert catchup("feeds").exit_code == 2
    with pytest.raises(BadInput, match="line 16"):
        subscriptions.import_opml(app, NEW)
    assert file.read_text().endswith("langauge: ja\n")
    file.unlink()
    assert len(subscriptions.listing(app)) == 2
    file.write_text("- a.test")
    assert (len(subscriptions.listing(app)), app.settings_file.problem) == (1, None)


def test_a_linked_file_stays_linked_and_keeps_its_mode(app, file, tmp_path):
    real = file.rename(tmp_path / "dotfile.yaml")
    real.chmod(0o640)
    file.symlink_to(real)
    app.settings_file.update({"language": "ja"})
    assert (file.is_symlink(), real.stat().st_mode & 0o777, app.settings.language) == (True, 0o640, "ja")


@pytest.mark.parametrize("secret", ["s3cret", "a'b\"c\\n\\", "${HOME} # x\nOTHER=1"])
def test_a_secret_goes_to_a_private_file(secret, home, monkeypatch):
    monkeypatch.setenv("MY_KEY", "from the environment")
    home.secrets_file.write_text("# mine\nMY_KEY=old\nKEPT=1")
    file = SettingsFile(home)
    file.update({"llm.model": "m", "llm.api_key": file.save_secret("MY_KEY", secret)})
    assert (file.current().llm.api_key, file.written("llm.api_key")) == (secret, "${MY_KEY}")
    assert home.secrets_file.read_text().startswith("# mine\nKEPT=1\n")
    assert home.secrets_file.stat().st_mode & 0o777 == 0o600
