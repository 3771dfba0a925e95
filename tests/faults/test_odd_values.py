"""Every link, form and command, with values that nobody planned for. Each gets an answer or a clear refusal."""

import click
import pytest

from catchup.app.digests import make_digest
from catchup.app.owner import set_password
from catchup.cli import main
from catchup.errors import BadInput
from catchup.store.runs import Request
from tests.support.library import TRIAL
from tests.support.pages import crawl

# None has a dot or a colon, so none can be taken for the address of a host.
ODD = ["", "-1", "9" * 18, "9" * 30, "٣²\0", "~nobody-at-all", "<x-odd>'\"{{%s${A}*[\\", "é" * 5000]
UNDOING = ("remove", "delete", "erase", "disconnect", "logout")


@pytest.fixture
def lived_in(app, library, client, configure, model, site, home):
    """A home in which every page has something to show."""
    app.runner.execute(app.runner.create("blog", Request(TRIAL)))
    app.runner.execute(app.runner.create("blog", Request(TRIAL), review=True))
    make_digest(app)
    client.submit("/ask", {"question": "What happened in the Orrin Vale trial?"})
    client.submit("/ask/memory", {"text": "I like short posts."})
    app.runner.join()
    (home.path / "site").mkdir()
    deliver = site.url.replace("http", "json") + "/hook"
    configure(llm=model.settings, publish="site", digest={"deliver": deliver}, rules=[{"mute": "lottery"}])


def faults_of(send, *arguments, **options):
    try:
        response = send(*arguments, **options)
    except Exception as error:
        return [f"{arguments!r:.300} {options!r:.300}: {error!r:.200}"]
    became_markup = response.mimetype == "text/html" and "<x-odd" in response.text
    return [f"{arguments!r:.300} {options!r:.300}"] if response.status_code >= 500 or became_markup else []


def test_links(web, client, lived_in):
    links, faults = crawl(web, client)[0], []
    assert len(links) > 30
    for path, query in links:
        for odd in ODD:
            for name in query:
                faults += faults_of(client.get, path, query_string=query | {name: odd})
            if (number := next(filter(str.isdecimal, path.split("/")), None)) and odd:
                faults += faults_of(client.get, path.replace(number, odd, 1))
    assert faults == []


def test_forms(app, web, client, lived_in, configure, caplog):
    forms, faults = crawl(web, client)[1], []
    assert len(forms) > 30
    for action, fields, buttons in sorted(forms, key=lambda form: form[0].endswith(UNDOING)):
        for name in [*fields, *buttons]:
            for odd in ODD if name not in ("back", "then") else ODD[-2:-1]:
                faults += faults_of(client.submit, action, fields | {name: odd})
                app.runner.join()
                configure()
        faults += faults_of(client.submit, action)
    assert (faults, [record.exc_text for record in caplog.records if record.exc_info]) == ([], [])


@pytest.mark.parametrize("name", sorted(set(main.commands) - {"serve", "demo", "mcp"}))
def test_commands(name, catchup, library, monkeypatch, tmp_path, caplog):
    monkeypatch.chdir(tmp_path)
    parameters, faults = main.commands[name].params, []
    arguments = [parameter for parameter in parameters if isinstance(parameter, click.Argument)]
    options = [option.opts[0] for option in parameters if option not in arguments and not option.is_flag]
    for odd in [*(odd for odd in ODD if "\0" not in odd), "caf\udce9"]:
        usual = {"mark": ["read"], "run": ["blog"]}.get(name, [])
        for words in [
            *([[odd], [*usual, "--", odd]] if arguments else []),
            *([*usual, *["1"][: len(arguments)], option, odd] for option in options),
        ]:
            try:
                catchup(name, *words)
            except Exception as error:
                faults.append(f"{words!r:.100}: {error!r:.200}")
    assert (faults, [record.exc_text for record in caplog.records if record.exc_info]) == ([], [])


def test_a_password_that_is_not_text_is_refused(app):
    with pytest.raises(BadInput, match="not UTF-8"):
        set_password(app, "caf\udce9 au lait")
