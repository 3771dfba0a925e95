import asyncio
import gzip
import socket
import threading
from base64 import b64encode
from contextlib import suppress

import pytest

from catchup.app import polling
from catchup.app.pages import fetch_pages
from catchup.intake.failures import FetchFailed
from catchup.intake.guard import check_name, is_public
from catchup.intake.http import Limits
from tests.intake.support import PROSE, item, only_feed, page, poll, redirect, rss, titles
from tests.support.site import Reply

OK = b"HTTP/1.1 200 OK\r\n\r\n"


@pytest.fixture
def raw_server():
    """Starts a server that answers one request with a function of its socket and an event set at the test's end."""
    over, threads = threading.Event(), []

    def start(behave):
        listener = socket.create_server(("127.0.0.1", 0))

        def answer():
            with listener, listener.accept()[0] as client, suppress(OSError):
                client.recv(65_536)
                behave(client, over)

        threads.append(threading.Thread(target=answer, daemon=True))
        threads[-1].start()
        return f"http://127.0.0.1:{listener.getsockname()[1]}/"

    yield start
    over.set()
    for thread in threads:
        thread.join(10)


def hang(client, over):
    over.wait()


def trickle(client, over):
    client.sendall(OK)
    while not over.wait(0.01):
        client.sendall(b" ")


def never_end(client, over):
    client.sendall(OK)
    while not over.is_set():
        client.sendall(b" " * 65_536)


def bomb(client, over):
    client.sendall(b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n" + gzip.compress(b" " * 5_000_000))


def break_off(client, over):
    client.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 9000\r\n\r\n" + rss(item("Half")).encode())


def babble(client, over):
    client.sendall(b"hello\r\n\r\n")


@pytest.mark.parametrize(
    ("behave", "limits", "cause"),
    [
        (hang, Limits(1, 30, 1), "sent nothing"),
        (trickle, Limits(1, 1, 30), "took more than"),
        (never_end, Limits(1, 30, 30), "larger than the limit"),
        (bomb, Limits(1, 30, 30), "larger than the limit"),
        (break_off, Limits(1, 30, 30), "broke off"),
        (babble, Limits(1, 30, 30), "makes no sense"),
    ],
)
def test_a_bad_server_costs_only_its_own_feed(behave, limits, cause, app, site, configure, raw_server, monkeypatch):
    monkeypatch.setattr(polling, "FEED_LIMITS", limits)
    site.routes["/feed"] = Reply(rss(item("Tides")))
    configure(feeds=[raw_server(behave), f"{site.url}/feed"])
    poll(app)
    assert titles(app) == ["Tides"]
    assert cause in app.store.feeds.get(1).error


def test_articles_are_stored_while_another_feed_hangs_and_stopping_ends_the_wait(app, site, configure, raw_server):
    site.routes["/feed"] = Reply(rss(item("Tides")))
    configure(feeds=[raw_server(hang), f"{site.url}/feed"])
    report = polling.poll_feeds(app, everything=True, progress=lambda _, done, total: done and app.stopping.set())
    assert (titles(app), report.polled, app.store.feeds.get(1).error) == (["Tides"], 1, None)


def test_requests_are_honest_compressed_and_few_to_one_host(app, site, configure):
    lock, four, active, most = threading.Lock(), threading.Barrier(4), [0], [0]

    def answer(request):
        with lock:
            active[0] += 1
            most[0] = max(most[0], active[0])
        four.wait(10)
        with lock:
            active[0] -= 1
        return Reply(gzip.compress(rss(item(request.path)).encode()), headers={"Content-Encoding": "gzip"})

    site.routes.update({f"/{number}": answer for number in range(12)})
    configure(feeds=[site.url + path for path in site.routes])
    assert (poll(app).new, most[0]) == (12, 4)
    assert site.requests[0].headers["User-Agent"].startswith("CatchUp/")
    assert "gzip" in site.requests[0].headers["Accept-Encoding"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(status=401), "user name and password"),
        (Reply(status=500), "fault of its own (HTTP 500)"),
        (redirect(302, "/feed"), "in a circle"),
        (redirect(302, "ftp://localhost/feed"), "not a web address"),
        (redirect(301, "/caf\xe9"), "not a web address"),
        (Reply(b"ID3", headers={"Content-Type": "audio/mpeg"}), "audio or video"),
        (Reply("<rss><channel><item><title>&#x110000;</title></item>"), "too broken"),
    ],
)
def test_each_failure_has_a_plain_sentence(reply, cause, app, site, serve):
    site.routes["/feed"] = reply
    assert poll(app).all_failed
    assert cause in only_feed(app).error


def test_a_password_goes_to_its_own_site_only_and_is_never_shown(app, site, other_host, configure, catchup):
    site.routes["/old"] = redirect(301, "/feed")
    site.routes["/feed"] = Reply(rss(item("Tides")))
    login = site.url.replace("//", "//ada:p%40ss@")
    configure(feeds=[f"{login}/old", f"{login}/missing?token=s3cret"])
    output = "".join(catchup(command).output for command in ("refresh", "refresh", "feeds", "export"))
    assert {request.headers["Authorization"] for request in site.requests} == {
        f"Basic {b64encode(b'ada:p@ss').decode()}"
    }
    assert "HTTP 404" in output
    assert "p%40ss" not in output
    assert "s3cret" not in output

    other_port = other_host.url.replace("localhost", "127.0.0.1")
    site.routes["/feed"] = redirect(302, f"{other_port}/feed")
    poll(app)
    assert [request.headers["Authorization"] for request in other_host.requests] == [None]


def test_a_feed_cannot_lead_to_another_private_host(app, site, other_host, configure):
    other_host.routes["/page"] = page(*PROSE)
    site.routes["/moved"] = redirect(302, f"{other_host.url}/page")
    site.routes["/feed"] = Reply(rss(item("Pier", link=f"{other_host.url}/page"), item("Moved")))
    configure(feeds=[f"{site.url}/moved", f"{site.url}/feed"], full_text="always")
    poll(app)
    assert (len(titles(app)), fetch_pages(app), other_host.requests) == (2, 0, [])
    assert "private address" in app.store.feeds.get(1).error


def test_a_name_is_checked_before_it_is_handed_to_a_proxy():
    with pytest.raises(FetchFailed, match="private address"):
        asyncio.run(check_name("localhost"))


def test_this_machine_is_never_reached_through_a_proxy(app, serve, closed_port, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{closed_port}")
    serve(item("Tides"))
    assert poll(app).new == 1


def test_which_addresses_are_public():
    private = [
        "127.0.0.1",
        "10.1.2.3",
        "100.64.0.1",
        "169.254.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "fd00::1",
        "fe80::1",
    ]
    disguised = ["::ffff:10.1.2.3", "64:ff9b::a01:203", "2002:a01:203::"]
    assert list(filter(is_public, [*private, *disguised, "11.0.0.1", "2600::1"])) == ["11.0.0.1", "2600::1"]


def test_being_offline_is_one_notice_and_backs_off_no_feed(app, site, configure, closed_port, monkeypatch):
    feeds = ["http://one.test/feed", "http://two.test/feed"]
    configure(feeds=feeds)
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{closed_port}")
    assert poll(app, everything=False).offline
    assert [notice.key for notice in app.store.notices.all()] == ["offline"]
    assert [feed.error for feed in app.store.feeds.subscribed()] == [None, None]

    site.routes.update({url: Reply(rss(item("Tides"))) for url in feeds})
    monkeypatch.setenv("http_proxy", site.url)
    assert poll(app, everything=False).new == 2
    assert app.store.notices.all() == []


def test_one_unreachable_site_is_not_taken_for_being_offline(app, site, configure, closed_port, monkeypatch):
    monkeypatch.setenv("http_proxy", site.url)
    monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{closed_port}")
    site.routes["http://well.test/feed"] = Reply(rss(item("Tides")))
    configure(feeds=["http://well.test/feed"])
    poll(app)
    configure(feeds=["http://well.test/feed", "https://dead.test/feed"])
    assert not poll(app, everything=False).offline
    assert "cannot be reached" in app.store.feeds.get(2).error


@pytest.fixture
def firewall(closed_port, monkeypatch):
    """Gives the address of a feed on a named site, whose every connection is refused."""
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest, **options: look_up("127.0.0.1", *rest, **options))
    return lambda name: f"http://{name}.test:{closed_port}/feed"


def test_a_firewall_that_refuses_every_connection_is_being_offline(app, configure, firewall):
    configure(feeds=[firewall("one"), firewall("two")])
    assert poll(app).offline
    [notice] = app.store.notices.all()
    assert "catchup demo" in notice.message
    assert [feed.error for feed in app.store.feeds.subscribed()] == [None, None]


def test_one_site_that_refuses_is_that_sites_fault(app, configure, firewall):
    configure(feeds=[firewall("one")])
    assert not poll(app).offline
    assert only_feed(app).error == "The site does not accept connections."
