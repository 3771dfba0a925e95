"""The web app for tests: through Flask's client, or served on loopback to a real browser."""

import shutil
import threading
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import lxml.html
import pytest
from flask.testing import FlaskClient
from werkzeug import Response
from werkzeug.serving import WSGIRequestHandler, make_server

from catchup.web import create_app

PATIENCE = 30_000  # milliseconds; long, so that a busy machine fails no test


class Visitor(FlaskClient):
    def open(self, *arguments, buffered=True, **options):
        return super().open(*arguments, buffered=buffered, **options)

    def html(self, address):
        """A page that must load, parsed for XPath."""
        response = self.get(address)
        assert response.status_code == 200, response.text
        return lxml.html.fromstring(response.text)

    def submit(self, address, fields=None, **options):
        """Posts as one of the app's own forms would, and follows the answer."""
        with self.session_transaction() as session:
            token = session.setdefault("token", "a token")
        return self.post(address, data={"token": token, **(fields or {})}, **{"follow_redirects": True, **options})


@pytest.fixture
def web(app):
    web = create_app(app)
    web.testing = True
    web.test_client_class = Visitor
    return web


@pytest.fixture
def client(web):
    return web.test_client()


@pytest.fixture
def server(web):
    """The app's address. No background work runs unless the test starts it."""

    class Quiet(WSGIRequestHandler):
        def log(self, *_):
            pass

    def site(environ, start_response):
        # Werkzeug's server leaves a file open if the browser hangs up on it, so files are read whole first.
        is_a_file = environ["PATH_INFO"].startswith("/static/")
        return (Response.from_app(web, environ, buffered=True) if is_a_file else web)(environ, start_response)

    running = make_server("127.0.0.1", 0, site, threaded=True, request_handler=Quiet)
    running.daemon_threads = False  # closing waits for requests, so none outlives the database
    running.RequestHandlerClass.timeout = 2
    thread = threading.Thread(target=running.serve_forever, args=[0.01])
    thread.start()
    yield f"http://127.0.0.1:{running.port}"
    running.shutdown()
    thread.join()


@pytest.fixture(scope="module")
def browser(needs):
    """For one module only: while Playwright runs, its thread can start no other event loop."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        on_path = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
        program = next(filter(None, on_path), playwright.chromium.executable_path)
        needs(Path(program).exists(), "Chromium")
        with closing(playwright.chromium.launch(executable_path=program)) as browser:
            yield browser


@pytest.fixture
def page(browser, server):
    """A tab on the app. The test fails if it asks for an outside address, or has a script or policy error."""
    faults = []

    def refuse(route):
        faults.append(f"asked for {route.request.url}")
        route.abort()

    def listen(message):
        # A refused form is an answer that tests look at themselves.
        if message.type == "error" and "status of 4" not in message.text:
            faults.append(message.text)

    with closing(browser.new_context(base_url=server, locale="en-GB")) as context:
        context.route(lambda url: urlsplit(url).hostname != "127.0.0.1", refuse)
        context.on("console", listen)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.set_default_timeout(PATIENCE)
        yield context.new_page()
    assert faults == []
