import io
import json
import logging
import subprocess
import sys
import threading
from datetime import UTC, datetime

import apprise
import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from catchup.app import delivering
from catchup.app.digests import make_digest
from catchup.clock import utc_now
from catchup.delivery.sending import Form, targets_at
from catchup.store.digests import Digest, Item
from catchup.store.posts import Reference
from catchup.writing.digest.chat import as_chat, as_html
from catchup.writing.digest.mail import as_mail
from catchup.writing.digest.markdown import as_markdown
from tests.support.news import morning_news
from tests.support.site import Reply

NOW = datetime(2026, 3, 10, 7, tzinfo=UTC)
HOSTILE = '@everyone &#64;here <!channel> <@U1> <img src=x> [pay](//evil.example) *now* `x` {{ 7*7 }} "&'
# Never sent to: the tests only ask these how they would word a message.
SLACK = "slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ"
TELEGRAM = "tgram://123456789:abcdefg_hijklmnop/123"


@pytest.fixture
def digest(app, stock, clock):
    stock(morning_news(clock()))
    return make_digest(app)


def digest_of(text, count=1):
    def item(n):
        source = Reference(n, f"https://example.com/@everyone/{n}", text, text, NOW)
        return Item(f"{text} {n}", text, "built-in", text, False, (source,))

    return Digest(1, NOW, "en", tuple(map(item, range(count))), (), 0)


def test_a_failure_is_shown_and_retried_for_its_target_only(app, digest, configure, clock, hook, mailbox):
    working = hook()
    mailbox.answer = "451 Mailbox busy"
    configure(digest={"deliver": [working.address, mailbox.address]})
    delivering.send(app, digest.id)
    [(target, failure)] = delivering.failures(app)
    assert (target.name, "Mailbox busy" in failure.error) == ("E-Mail", True)
    assert [notice.detail for notice in app.store.notices.all()] == ["E-Mail"]

    mailbox.answer = "250 OK"
    delivering.deliver_pending(app)
    assert mailbox.messages == []
    clock.advance(minutes=1)
    delivering.deliver_pending(app)
    delivering.send(app, digest.id)
    assert (len(working.posts), len(mailbox.messages)) == (1, 1)
    assert app.store.notices.all() == []


def test_retries_end_and_the_address_is_never_told(app, digest, configure, clock, site, monkeypatch):
    log = io.StringIO()
    monkeypatch.setattr(logging.root, "handlers", [logging.StreamHandler(log)])
    site.routes["/s3cret-hook"] = Reply("No such hook: s3cret-hook", status=404)
    configure(digest={"deliver": site.url.replace("http://", "json://ada:p%40ssword@") + "/s3cret-hook"})
    delivering.send(app, digest.id)
    for _ in range(10):
        clock.advance(days=1)
        delivering.deliver_pending(app)
    assert sum(request.method == "POST" for request in site.requests) == 6
    [(target, failure)] = delivering.failures(app)
    assert failure.due is None
    assert "404" in failure.error
    assert [secret for secret in ("s3cret", "ssword") if secret in f"{target} {failure} {log.getvalue()}"] == []


def test_a_kill_during_delivery_repeats_only_what_was_not_confirmed(app, stock, configure, clock, site, hook):
    clock.now = utc_now()
    stock(morning_news(clock()))
    first, second = sorted((hook("/a"), hook("/b")), key=lambda h: targets_at([h.address])[0].key)
    configure(digest={"deliver": [first.address, second.address]})
    path, killed = second.address[-2:], threading.Event()
    answer = site.routes[path]

    def kill(request):
        process.kill()
        killed.set()
        return Reply()

    site.routes[path] = kill
    command = [sys.executable, "-m", "catchup", "--home", app.home.path, "digest", "--send"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        assert killed.wait(60)
    site.routes[path] = answer
    clock.advance(minutes=5)
    delivering.deliver_pending(app)
    assert (len(first.posts), len(second.posts)) == (1, 1)


def test_a_service_that_is_down_is_explained_briefly(app, digest, configure, hook, site):
    configure(digest={"deliver": hook().address})
    site.close()
    [(_, delivery)] = delivering.send(app, digest.id)
    assert delivery.error.endswith("(Connection refused)")


def test_ntfy_gets_one_message_of_plain_text(app, digest, configure, site):
    site.routes["/"] = Reply("{}")
    configure(digest={"deliver": site.url.replace("http", "ntfy") + "/news?mode=private"})
    [(_, delivery)] = delivering.send(app, digest.id)
    assert delivery.sent
    message = json.loads(site.requests[-1].body)
    assert message["title"] == "Digest for Tuesday, 10 March 2026"
    assert f"{digest.items[0].headline}\n{digest.items[0].lead.url}\n" in message["message"]


@pytest.mark.parametrize(("status", "exit_code", "told"), [(200, 0, "Sent to JSON."), (500, 1, "Not sent to JSON:")])
def test_with_nothing_new_the_command_says_how_a_retry_went(
    app, digest, catchup, configure, hook, status, exit_code, told
):
    target = hook(status=500)
    configure(digest={"deliver": target.address})
    delivering.send(app, digest.id)
    target.status = status
    result = catchup("digest", "--send")
    assert (result.exit_code, result.stdout, told in result.stderr) == (exit_code, "", True)


def test_the_command_says_where_it_was_sent(catchup, stock, configure, clock, hook):
    clock.now = utc_now()
    stock(morning_news(clock()))
    configure(digest={"deliver": [hook("/a").address, hook("/b", 500).address, "nonsense"]})
    result = catchup("digest", "--send")
    assert result.exit_code == 1
    assert [line.split(":")[0] for line in result.stderr.splitlines()[-3:]] == [
        "Sent to JSON.",
        "Not sent to JSON 2",
        "Not sent to Unknown service",
    ]


@given(st.integers(160, 8000), st.sampled_from(["text", "markdown", "html"]), st.integers(1, 20))
def test_a_chat_message_fits_and_keeps_the_best_stories(size, markup, count):
    body = as_chat(digest_of("港のフェリー & more " * 3, count), Form(markup, size), None)
    assert len(f"Digest for Tuesday, 10 March 2026\r\n{body}".encode()) <= size
    told = [n for n in range(count) if f"more  {n}" in body or f"more {n}" in body]
    assert told == list(range(len(told)))
    assert told or size < 700


@pytest.mark.parametrize("address", [SLACK, TELEGRAM, "json://127.0.0.1/", "mmost://127.0.0.1/token"])
def test_text_cannot_ping_or_become_markup_in_a_chat(address):
    [target] = targets_at([address])
    body = as_chat(digest_of(HOSTILE), target.form, None)
    sent = target.service.dialect_convert(body, apprise.NotifyFormat(target.form.markup))
    marks = ("@everyone", "&#64;", "<!", "<@", "<img", "[pay]", "*now*", "`", "\\")
    assert [mark for mark in marks if mark in sent] == []
    assert "everyone" in sent


def test_text_stays_text_in_mail_and_markdown(home):
    digest = digest_of(HOSTILE)
    for html in (as_mail(digest, None, home.templates("mail")), as_html(as_markdown(digest))):
        page = lxml.html.fromstring(html)
        assert set(page.xpath("//@href | //@src")) == {"https://example.com/@everyone/0"}
        assert page.xpath("string(//h3)") == f"{HOSTILE} 0"
