import pytest
from click.testing import CliRunner

from catchup.app.owner import is_password, password_hash, set_password
from catchup.cli import main
from catchup.errors import BadInput
from catchup.web import create_app
from catchup.web.access import SelfGuarded
from catchup.web.attempts import FROM_ANYWHERE, Attempts

PASSWORD = "correct horse"


@pytest.fixture
def locked(app):
    set_password(app, PASSWORD)


def log_in(client, password=PASSWORD, **fields):
    return client.submit("/login", {"password": password, **fields}, follow_redirects=False)


@pytest.mark.parametrize("host", ["localhost", "localhost:8420", "127.0.0.1:8420", "[::1]:8420"])
def test_this_machine_needs_no_password(client, host):
    assert client.get("/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [{"Host": "rebound.example"}, {"Host": "localhost.rebound.example"}, {"X-Forwarded-For": "192.0.2.7"}],
)
def test_another_name_or_a_proxy_sees_nothing_without_a_password(client, news, headers):
    for address in ("/", "/api/search?q=ferries", "/opml"):
        response = client.get(address, headers=headers)
        assert response.status_code == 403
        assert "catchup password" in response.text
        assert "Harbour" not in response.text


def test_a_form_from_another_site_changes_nothing(client, news, unread):
    everything = {"up_to": 99}
    assert client.post("/marks/all", data=everything).status_code == 403
    assert client.post("/marks/all", data={**everything, "token": ""}).status_code == 403
    assert client.submit("/marks/all", {**everything, "token": "é guessed"}).status_code == 403
    assert client.submit("/marks/all", everything, headers={"Sec-Fetch-Site": "same-site"}).status_code == 403
    assert len(unread()) == 5
    assert client.submit("/marks/all", everything).status_code == 200
    assert not unread()


def test_loading_an_article_changes_nothing(client, news, unread):
    client.html(f"/articles/{news['What the frost did to my beans'].id}")
    assert len(unread()) == 5


@pytest.mark.parametrize("address", ["/", "/nowhere", "/static/base.css"])
def test_every_answer_carries_the_policy(client, address):
    headers = client.get(address).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "no-referrer"


def test_a_server_that_others_can_reach_needs_a_password(app, configure):
    with pytest.raises(BadInput, match="catchup password"):
        create_app(app, host="0.0.0.0")
    configure(base_url="https://news.example")
    with pytest.raises(BadInput, match="catchup password"):
        create_app(app)
    set_password(app, PASSWORD)
    assert create_app(app, host="0.0.0.0").test_client().get("/healthz").status_code == 200


def test_a_public_address_added_while_running_closes_the_door(client, configure):
    configure(base_url="https://news.example")
    assert client.get("/").status_code == 403


def test_with_a_password_every_page_asks_for_it(web, client, locked):
    for rule in web.url_map.iter_rules():
        blueprint = web.blueprints.get(rule.endpoint.rpartition(".")[0])
        if rule.rule in ("/healthz", "/login") or rule.endpoint == "static" or isinstance(blueprint, SelfGuarded):
            continue
        address = rule.build({name: "unread" if name == "state" else 1 for name in rule.arguments})[1]
        response = client.get(address) if "GET" in rule.methods else client.submit(address, follow_redirects=False)
        assert response.status_code == 401 or response.location.startswith("/login"), address


def test_logging_in_returns_to_the_page_and_logging_out_ends_it(client, locked):
    assert client.get("/starred?tag=x").location == "/login?back=/starred?tag%3Dx"
    assert log_in(client, back="/starred?tag=x").location == "/starred?tag=x"
    assert client.get("/starred").status_code == 200
    client.submit("/logout")
    assert client.get("/starred").status_code == 303


@pytest.mark.parametrize("back", ["//other.example", "/\\other.example", "https://other.example", "/\t/other.example"])
def test_logging_in_never_leads_to_another_site(client, locked, back):
    assert log_in(client, back=back).location == "/"


def test_a_new_password_logs_every_browser_out(app, client, locked):
    log_in(client)
    set_password(app, "something else")
    assert client.get("/").status_code == 303


def test_guessing_is_limited(client, clock, locked):
    assert [log_in(client, "wrong").status_code for _ in range(5)] == [403] * 5
    assert log_in(client).status_code == 429
    clock.advance(minutes=11)
    assert log_in(client).status_code == 303


def test_guessing_from_many_addresses_is_limited_too(clock):
    attempts = Attempts(clock)
    assert sum(attempts.allow(f"address {n}") for n in range(200)) == FROM_ANYWHERE


def test_the_cookie_of_an_https_site_is_never_sent_in_the_clear(client, configure, locked):
    configure(base_url="https://news.example")
    cookie = client.get("/login", headers={"Host": "news.example"}).headers["Set-Cookie"]
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))


def test_the_command_keeps_only_a_hash(app, home):
    def run(*words, typed=""):
        return CliRunner().invoke(main, ["--home", str(home.path), "password", *words], input=typed)

    assert run(typed="short\n").exit_code == 2
    assert run(typed="caf\u00e9 au lait\n").exit_code == 0
    assert is_password(app, "cafe\u0301 au lait")
    assert "au lait" not in password_hash(app)
    run("--remove")
    assert not is_password(app, "caf\u00e9 au lait")
