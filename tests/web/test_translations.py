import ast
import re
from pathlib import Path

import pytest
from babel.messages import extract, pofile
from ruamel.yaml import YAML

import catchup
from catchup.analysis.vocabulary import known_topics
from catchup.home import SHIPPED_TEMPLATES
from catchup.models import errors, shelf
from catchup.web.i18n import TRANSLATIONS
from tests.support.site import Reply

PACKAGE = Path(catchup.__file__).parent
PLACEHOLDER = re.compile(r"%\(\w+\)[.\d]*[a-z]|\{\}")


def interface_strings():
    sources = [("python", path) for path in (PACKAGE / "web").rglob("*.py")]
    sources += [("jinja2.ext:babel_extract", path) for path in (SHIPPED_TEMPLATES / "pages").rglob("*.html")]
    for method, path in sources:
        for _, message, *_ in extract.extract_from_file(method, path, options={"silent": "false"}):
            yield message if isinstance(message, str) else message[0]


def workflow_strings():
    for path in (SHIPPED_TEMPLATES / "workflows").glob("*.yaml"):
        workflow = YAML(typ="safe").load(path)
        yield from filter(None, [workflow.get("title"), *(task.get("description") for task in workflow["tasks"])])


def syntax(folder):
    return (node for path in folder.rglob("*.py") for node in ast.walk(ast.parse(path.read_text("utf-8"))))


def wording(node):
    """A string, or an f-string with {} for each value."""
    if isinstance(node, ast.JoinedStr):
        return "".join(wording(part) or "{}" for part in node.values)
    return node.value if isinstance(node, ast.Constant) else None


@pytest.fixture(scope="module")
def japanese():
    found = {}
    for path in (TRANSLATIONS / "ja").glob("*.po"):
        with path.open("rb") as file:
            for message in pofile.read_po(file, "ja", abort_invalid=True):
                source, text = (
                    (message.id[0], message.string[0]) if message.pluralizable else (message.id, message.string)
                )
                if source:
                    found[source] = text
    return found


def test_every_interface_string_has_its_japanese(japanese):
    strings = set(interface_strings())
    assert len(strings) > 100
    assert sorted(string for string in strings if not japanese.get(string)) == []


def test_every_topic_and_every_notice_about_models_has_its_japanese(japanese):
    notices = [text for name, text in vars(errors).items() if name.isupper()]
    notices += [*shelf.DOWNLOADING.values(), *shelf.MISSING.values(), *known_topics()]
    assert [notice for notice in notices if not japanese.get(notice)] == []


def test_a_translation_keeps_its_placeholders(japanese):
    def placeholders(text):
        return set(PLACEHOLDER.findall(text))

    assert [source for source, text in japanese.items() if placeholders(source) != placeholders(text)] == []


def test_no_translation_outlives_its_string(japanese):
    in_use = {text for node in syntax(PACKAGE) if (text := wording(node))} | set(interface_strings())
    in_use |= {*known_topics(), *workflow_strings()}
    assert [source for source in japanese if not {source, source.removesuffix(".")} & in_use] == []


def test_the_language_setting_chooses_the_interface(client, configure):
    configure(language="ja")
    page = client.html("/unread")
    assert page.get("lang") == "ja"
    assert page.findtext(".//h1/bdi") == "未読"


def test_the_browser_chooses_until_a_language_is_set(client, configure):
    japanese_browser = {"Accept-Language": "ja-JP,en;q=0.5"}
    assert '<html lang="ja">' in client.get("/", headers=japanese_browser).text
    configure(language="fr")
    assert '<html lang="en">' in client.get("/", headers=japanese_browser).text


@pytest.mark.parametrize(
    ("address", "fields", "told"),
    [
        ("/feeds", {"url": "harbour news"}, "「harbour news」はウェブのアドレスではありません。"),
        ("/settings", {"timezone": "Tokio"}, "timezone: 「Tokio」はタイムゾーンではありません。Asia/Tokyo のように"),
        ("/settings", {"digest.stories": "many"}, "digest.stories: 整数で入力してください。"),
    ],
)
def test_an_error_is_translated_around_its_values(client, configure, address, fields, told):
    configure(language="ja")
    assert told in client.submit(address, fields).text


def test_a_site_with_no_feed_is_reported_in_japanese(client, configure, site):
    configure(language="ja")
    site.routes["/"] = Reply("<html></html>", headers={"Content-Type": "text/html"})
    assert "フィードが見つかりませんでした" in client.submit("/feeds", {"url": site.url}).text
