import shutil
import sqlite3
import subprocess
import sys

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from catchup.app.publishing import NOT_WRITTEN, publish
from catchup.delivery.publishing import slug
from catchup.errors import BadInput, CatchUpError
from catchup.store.posts import Post
from catchup.writing.exporting import with_front_matter
from tests.conftest import StoppedClock

ODD_TITLE = '../../Yes: "no" {{ 7 | plus: 1 }} {% raw %} {{< ref >}} \\ #1'
ODD_TEXT = ["{{< nosuch >}}", "{{% nosuch %}}", "{{ site.time }}", "{% nosuch %}", "{{< open", "{{< a %}}"]


@pytest.fixture
def folder(tmp_path, configure, draft):
    folder = tmp_path / "blog"
    folder.mkdir()
    configure(publish=str(folder))
    return folder


@given(st.text())
def test_any_title_gives_a_plain_file_name(title):
    name = slug(title)
    assert 0 < len(name.encode()) <= 240
    assert not set(name) & set('/\\.:*?"<>|\0 ')


@given(st.text())
def test_any_title_stays_one_value_of_the_front_matter(title):
    now = StoppedClock()()
    document = with_front_matter(Post(1, title, "en", "Text", (), (), (), 0, "scripted"), now, now.tzinfo)
    front, body = document.split("\n---\n")
    fields = YAML(typ="safe").load(front)
    assert (list(fields), body) == (["title", "date"], "\nText\n")
    assert "".join(fields["title"].split()) == "".join(filter(str.isprintable, "".join(title.split())))


def test_publishing_again_updates_the_same_file(app, draft, edit, folder, clock):
    path = publish(app, draft.id)
    clock.advance(days=2)
    edit(draft.body, "New title")
    assert publish(app, draft.id) == path == folder / "ferries-go-electric.md"
    assert path.read_text().startswith('---\ntitle: "New title"\ndate: "2026-03-10T12:00:00+00:00"\n---\n')
    assert list(folder.iterdir()) == [path]


def test_a_full_disk_leaves_no_part_of_a_post_in_the_site(app, draft, folder):
    full_disk = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    program = f"{full_disk}; from catchup.cli import main; main()"
    command = [sys.executable, "-B", "-c", program, "--home", app.home.path, "publish", str(draft.id)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, NOT_WRITTEN in result.stderr, list(folder.iterdir())) == (1, True, [])


def test_publishing_that_could_not_be_recorded_can_be_tried_again(app, draft, edit, folder):
    for title in (draft.title, "New title"):
        edit(draft.body, title)
        app.store.database.read("pragma query_only = on")
        with pytest.raises(sqlite3.OperationalError):
            publish(app, draft.id)
        app.store.database.read("pragma query_only = off")
        assert [publish(app, draft.id)] == list(folder.iterdir())


def test_pages_that_are_there_keep_their_names(app, draft, folder):
    (folder / "Ferries-go-electric.md").write_text("Mine")
    (folder / "ferries-go-electric-2").mkdir()
    assert publish(app, draft.id).name == "ferries-go-electric-3.md"
    assert (folder / "Ferries-go-electric.md").read_text() == "Mine"


def test_a_file_that_the_user_changed_is_left_alone_until_it_is_moved(app, draft, folder):
    path = publish(app, draft.id)
    path.write_text("Mine now")
    with pytest.raises(CatchUpError, match="has been changed"):
        publish(app, draft.id)
    assert path.rename(folder / "mine.md").read_text() == "Mine now"
    assert publish(app, draft.id) == path


def test_the_folder_has_to_be_named_and_to_exist(app, draft, configure, home):
    with pytest.raises(BadInput, match="nowhere to publish"):
        publish(app, draft.id)
    configure(publish="site")
    with pytest.raises(BadInput, match="does not exist"):
        publish(app, draft.id)
    (home.path / "site").mkdir()
    assert publish(app, draft.id).parent == home.path / "site"


def test_the_command_checks_first_and_holds_back_a_flagged_post(catchup, draft, edit, folder):
    edit(draft.body.replace("14", "90"), check=False)
    refused = catchup("publish", draft.id)
    assert (refused.exit_code, list(folder.iterdir())) == (1, [])
    assert "Flagged: The electric ferries will cost 90 million pounds." in refused.stderr
    assert catchup("publish", draft.id, "--anyway", "--json").rows == [{"id": draft.id, "path": str(*folder.iterdir())}]


def test_the_page_tells_when_the_published_file_is_behind(client, draft, edit, folder):
    assert "Published as ferries-go-electric.md" in client.submit(f"/posts/{draft.id}/publish").text
    edit(draft.body + "\n\n## More")
    assert "Changed since it was published" in client.get(f"/posts/{draft.id}").text


@pytest.mark.parametrize(
    ("program", "files", "command"),
    [
        (
            "hugo",
            {
                "config.toml": "",
                "content/_index.md": "",
                "layouts/_default/single.html": "<h1>{{ .Title }}</h1><main>{{ .Content }}</main>",
            },
            ["--destination", "out"],
        ),
        (
            "jekyll",
            {"_config.yml": "", "_layouts/post.html": "<h1>{{ page.title }}</h1><main>{{ content }}</main>"},
            ["build", "--destination", "out"],
        ),
    ],
)
def test_the_real_generator_builds_the_post(app, draft, edit, folder, configure, needs, program, files, command):
    needs(shutil.which(program), program)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    configure(publish={"folder": str(folder), "format": program})
    edit("\n\n".join([draft.body, *ODD_TEXT, "```\n{{< code >}} {{ code }}\n```"]), ODD_TITLE)
    assert publish(app, draft.id, anyway=True).parent.name in ("posts", "_posts")
    subprocess.run([program, *command], cwd=folder, check=True, capture_output=True)
    [built] = (folder / "out").rglob("*.html")
    page = lxml.html.fromstring(built.read_text("utf-8"))
    assert page.findtext(".//h1").replace("‹", "<").replace("›", ">") == ODD_TITLE
    assert [text for text in [*ODD_TEXT, "{{< code >}} {{ code }}"] if text not in page.text_content()] == []
    assert page.xpath("//*[@class='footnotes']//a[1]/@href") == [reference.url for reference in draft.references]
