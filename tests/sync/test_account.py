import re

import lxml.html
import pytest

from catchup.app.owner import set_password
from catchup.app.sync import new_password
from tests.support.phone import Phone


def log_in(client, password, **fields):
    return client.post("/accounts/ClientLogin", data={"Email": "catchup", "Passwd": password, **fields})


def test_logging_in_gives_a_token_with_no_equals_sign(client, password):
    # NetNewsWire splits each line at every "=".
    assert re.fullmatch(r"SID=(\w+)\nLSID=\1\nAuth=\1\n", log_in(client, password).text)


def test_logging_in_works_by_query_and_in_json(client, password, phone):
    answer = client.get("/accounts/ClientLogin", query_string={"Email": "a@b.c", "Passwd": password, "output": "json"})
    assert answer.json["Auth"] == phone.token


@pytest.mark.parametrize("retype", [str.capitalize, " {} ".format, lambda text: text.replace("-", "")])
def test_a_phone_keyboard_cannot_spoil_the_password(client, password, retype):
    assert log_in(client, retype(password)).status_code == 200


def test_nothing_but_an_app_password_logs_in(app, client, password, phone):
    set_password(app, "the owner's password")
    for wrong in ("", password[:-1], "the owner's password", phone.token):
        answer = log_in(client, wrong)
        assert (answer.status_code, answer.text) == (401, "Error=BadAuthentication\n")
    assert log_in(client, password).status_code == 200


@pytest.mark.parametrize("header", ["", "GoogleLogin auth=", "GoogleLogin auth=wrong"])
def test_every_call_refuses_a_bad_token(web, client, password, header):
    calls = [rule for rule in web.url_map.iter_rules() if "/reader/" in rule.rule]
    assert len(calls) > 30
    for rule in calls:
        address = rule.build(dict.fromkeys(rule.arguments, "feed/1/accounts/ClientLogin"))[1]
        answer = client.post(address, headers={"Authorization": header})
        assert (answer.status_code, answer.headers["X-Reader-Google-Bad-Token"]) == (401, "true")


def test_a_token_opens_no_page(app, phone):
    set_password(app, "the owner's password")
    assert phone.get("user-info").json["userName"] == "catchup"
    assert phone.client.get("/settings/apps").location.startswith("/login")


@pytest.mark.parametrize("edit_token", ["", "x"])  # FeedMe, Reeder
def test_the_header_is_trusted_whatever_the_edit_token(phone, news, marked, edit_token):
    assert phone.get("token").text.isalnum()  # Newsboat puts it in a form unescaped
    phone.post("edit-tag", i=news["Beans"].id, a="user/-/state/com.google/read", T=edit_token)
    assert marked("read") == {"Beans"}


def test_the_token_may_come_in_the_body_alone(client, phone, news):
    # Liferea 1.14 sends no header when it fetches items.
    def fetch(token):
        return client.post("/reader/api/0/stream/items/contents", data={"i": news["Beans"].id, "T": token})

    assert fetch(phone.token).json["items"][0]["title"] == "Beans"
    assert fetch("x").status_code == 401


def test_the_api_is_also_where_freshrss_has_it(client, password, phone):
    # RSS Guard adds this path to the address of a FreshRSS account.
    assert phone.token in client.post("/api/greader.php/accounts/ClientLogin", data={"Passwd": password}).text
    assert phone.client.get("/api/greader.php/reader/api/0/user-info").json["userId"] == "1"


def test_a_password_is_shown_once_and_never_stored(web, client, home):
    answer = client.submit("/settings/apps", {"name": "<b>Tablet</b>"})
    password = lxml.html.fromstring(answer.text).get_element_by_id("new-password").text
    token = Phone(web.test_client(), password).token
    assert answer.headers["Cache-Control"] == "no-store"
    page = client.html("/settings/apps").text_content()
    assert "<b>Tablet</b>" in page
    assert "Last used just now" in page
    stored = page.encode() + b"".join(file.read_bytes() for file in home.data.glob("catchup.db*"))
    assert password.encode() not in stored
    assert token.encode() not in stored


@pytest.mark.parametrize("name", [" ", "x" * 61])
def test_a_password_needs_a_short_name(app, client, name):
    assert client.submit("/settings/apps", {"name": name}).status_code == 400
    assert app.store.app_passwords.all() == []


def test_revoking_a_password_stops_that_app_alone(app, web, client, password, phone):
    tablet = Phone(web.test_client(), new_password(app, "Tablet"))
    client.submit("/settings/apps/revoke", {"id": app.store.app_passwords.all()[0].id})
    assert phone.get("user-info").status_code == log_in(client, password).status_code == 401
    assert tablet.get("user-info").status_code == 200


def test_the_page_gives_the_public_address(client, configure):
    assert "works only on this machine" in client.get("/settings/apps").text
    configure(base_url="http://127.0.0.1:9000/")
    assert "http://127.0.0.1:9000" in client.html("/settings/apps").xpath("//code/text()")
