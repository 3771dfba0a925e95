import re

import pytest
from playwright.sync_api import expect

from catchup.app.owner import set_password
from catchup.app.work import refresh
from catchup.scheduler import Background
from tests.support.site import Reply

CHESS, FERRY, BEANS = (
    "Schoolgirl wins county chess title",
    "Port Ellery votes for electric ferries",
    "What the frost did to my beans",
)


def press(page, keys):
    page.wait_for_load_state()
    for key in keys.split():
        page.keyboard.press(key)


def test_first_run(app, page, site, numbered):
    with Background(app, scheduled=False):
        page.goto("/")
        page.get_by_label("Add a site").fill(f"{site.url}/nothing")
        press(page, "Enter")
        expect(page.get_by_role("alert")).to_contain_text("HTTP 404")
        expect(page.get_by_label("Add a site")).to_have_value(f"{site.url}/nothing")
        page.get_by_label("Add a site").fill(site.publish("Notes", numbered(2)))
        press(page, "Enter")
        expect(page.get_by_role("heading", name="Note n0")).to_be_visible()
        expect(page.get_by_text("You are caught up")).to_be_visible()


def test_importing_shows_progress_and_then_the_front_page(app, page, site, numbered):
    opml = f'<opml><body><outline xmlUrl="{site.publish("Notes", numbered(2))}"/></body></opml>'
    page.goto("/")
    page.get_by_label("OPML").set_input_files({"name": "a.opml", "mimeType": "text/xml", "buffer": opml.encode()})
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Feeds to check: 1")).to_be_visible()
    refresh(app)
    expect(page.get_by_role("heading", name="Note n0")).to_be_visible()


def test_reading_by_keyboard(app, page, site, news, unread):
    site.routes[news[BEANS].url.removeprefix(site.url)] = Reply("<p>Beans", headers={"Content-Type": "text/html"})
    page.goto("/")
    press(page, "g u")
    expect(page).to_have_title("Unread · CatchUp")
    press(page, "j j m")
    expect(page.locator("#unread-count")).to_have_text("2")
    assert unread() == {CHESS, BEANS}
    press(page, "k s")
    expect(page.get_by_role("button", name="Star", pressed=True)).to_have_count(1)
    assert app.store.articles.get(news[CHESS].id).starred

    press(page, "o")
    expect(page.get_by_role("heading", level=1)).to_have_text(CHESS)
    expect(page.locator("#unread-count")).to_have_text("1")
    press(page, "j")
    expect(page.get_by_role("heading", level=1)).to_have_text(FERRY)
    press(page, "u")
    expect(page.locator("[data-row]:focus")).to_contain_text(BEANS)

    with page.expect_popup() as original:
        press(page, "v")
    assert original.value.url == news[BEANS].url
    expect(page.locator("#unread-count")).to_have_text("")

    page.bring_to_front()
    press(page, "?")
    expect(page.get_by_role("dialog")).to_contain_text("Fetch the full text")
    press(page, "Escape /")
    expect(page.get_by_role("searchbox")).to_be_focused()
    press(page, "f r o s t Enter")
    expect(page.locator("[data-row]")).to_contain_text([BEANS])


def test_a_key_pressed_before_any_timer_fires_keeps_the_list(page, news):
    page.add_init_script("window.setTimeout = () => 0")
    page.goto("/unread")
    press(page, "j j m")
    expect(page.locator("#unread-count")).to_have_text("2")
    expect(page.locator("[data-row] h2")).to_have_text([CHESS, FERRY, BEANS])


def test_going_back_shows_the_list_as_it_is_now(page, news):
    page.goto("/unread")
    page.get_by_role("link", name=CHESS).click()
    expect(page.locator("#unread-count")).to_have_text("4")
    page.go_back()
    expect(page.locator("[data-row] h2")).to_have_text([FERRY, BEANS])


def test_catching_up_and_undoing_it(page, news, unread):
    page.goto("/")
    press(page, "j e")
    expect(page.get_by_role("link", name="Island Times")).to_be_visible()
    press(page, "A")
    expect(page.get_by_text("Marked 5 articles as read.")).to_be_visible()
    assert not unread()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".story")).to_have_count(3)
    assert len(unread()) == 5


def test_logging_in(app, page, news):
    set_password(app, "correct horse")
    page.goto("/unread")
    for password, then in [("wrong", "That is not the password."), ("correct horse", CHESS)]:
        page.get_by_label("Password").fill(password)
        press(page, "Enter")
        expect(page.get_by_text(then)).to_be_visible()
    page.goto("/settings")
    page.get_by_role("button", name="Log out").click()
    expect(page).to_have_url(re.compile("/login"))


def test_connecting_a_model(app, page, model):
    model.answer = "Ready."
    page.goto("/settings/model")
    page.locator("[name=base_url]").fill(model.settings["base_url"])
    page.get_by_label("API key").fill("sk-secret-1")
    page.get_by_role("button", name="List the models").click()
    expect(page.locator("select[name=model]")).to_have_value("scripted")
    page.get_by_role("button", name="Test and save").click()
    expect(page.get_by_text("scripted is connected")).to_be_visible()
    assert app.settings.llm.api_key == "sk-secret-1"


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_page_fits_a_phone(page, news, configure, language):
    configure(language=language)
    page.set_viewport_size({"width": 360, "height": 700})
    for address in ["/", "/unread", "/articles/1", "/search?q=ferry", "/feeds", "/feeds/1", "/settings", "/status"]:
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
