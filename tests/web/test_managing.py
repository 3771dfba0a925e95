import io
from contextlib import closing

import lxml.html
import pytest

from catchup.app import work
from tests.support.model import ScriptedModel
from tests.support.site import Reply

HTMX = {"HX-Request": "true"}


def form(client, page, action=None):
    """What a browser would send if the form were left as it is."""
    return dict(client.html(page).xpath(f"//form[@action='{action or page}']")[0].form_values())


def test_a_site_is_added_edited_and_removed(app, client, site, numbered):
    assert "Added Notes." in client.submit("/feeds", {"url": site.publish("Notes", numbered(1))}).text
    assert app.work_wanted.is_set()
    client.submit("/feeds/1", {**form(client, "/feeds/1"), "folder": "Near", "full_text": "always"})
    client.submit("/folders", {"old": "Near", "new": "Far"})
    [feed] = app.settings.feeds
    assert (feed.title, feed.folder, feed.full_text) == (None, "Far", "always")
    assert "No feeds yet" in client.submit("/feeds/1/remove").text


def test_a_mistake_is_shown_over_the_form_or_on_a_page_of_its_own(client, site):
    fields = {"url": f"{site.url}/nothing"}
    over = client.submit("/feeds", fields, headers=HTMX)
    assert over.headers["HX-Retarget"] == "#toasts"
    assert "HTTP 404" in over.text
    assert "HTTP 404" in client.submit("/feeds", fields).text


def test_opml_goes_in_and_out(client, site):
    opml = f'<opml><body><outline text="Near"><outline text="A" xmlUrl="{site.url}/a"/></outline></body></opml>'
    page = client.submit("/opml", {"file": (io.BytesIO(opml.encode()), "feeds.opml")}).text
    assert "Imported 1 feed." in page
    assert "Feeds to check: 1" in page
    assert f'xmlUrl="{site.url}/a"' in client.get("/opml").text


def test_broken_feeds_come_first_with_the_cause_and_the_next_try(client, site, configure, numbered):
    site.routes["/z"] = Reply(status=503)
    configure(feeds=[site.publish("Alpha", numbered(2)), {"url": f"{site.url}/z", "title": "Zeta"}])
    assert "2 new articles." in client.submit("/refresh").text
    broken, working = (line.text_content() for line in client.html("/feeds").xpath("//ul[@class='lines']/li"))
    assert all(part in broken for part in ("Zeta", "HTTP 503", "Next try: Mar 10, 2026"))
    assert "Alpha" in working


def test_hand_edits_show_up_and_so_does_a_mistake_in_them(client, home, configure, site):
    configure(feeds=[{"url": f"{site.url}/a", "title": "By hand"}])
    assert "By hand" in client.get("/feeds").text
    home.settings_file.write_text("feeds: [\n")
    page = client.html("/feeds")
    assert "feeds.yaml, line" in page.find_class("banner")[0].text_content()
    assert "By hand" in page.text_content()


def test_settings_are_saved_and_shown_again(app, client):
    changes = {
        "timezone": "Asia/Tokyo",
        "persona": "A gardener.\r\nDry: wit.",
        "topics": "ferries: boats and piers\r\n\r\nchess",
        "digest.at": "06:30",
        "digest.stories": "5",
        "publish.folder": "site/posts",
        "publish.format": "jekyll",
    }
    assert "Saved, but the publish" in client.submit("/settings", {**form(client, "/settings"), **changes}).text
    settings = app.settings
    assert (settings.timezone, settings.persona) == ("Asia/Tokyo", "A gardener.\nDry: wit.")
    assert settings.topics == {"ferries": "boats and piers", "chess": ""}
    assert (f"{settings.digest.at:%H:%M}", settings.digest.stories) == ("06:30", 5)
    assert (settings.publish.folder, settings.publish.format) == ("site/posts", "jekyll")
    assert form(client, "/settings")["topics"] == "ferries: boats and piers\nchess"
    client.submit("/settings", {**form(client, "/settings"), "publish.folder": ""})
    assert app.settings.publish is None


def test_saving_an_untouched_form_changes_nothing(app, client, home, monkeypatch):
    monkeypatch.setenv("VOICE", "a private voice")
    text = "# mine\nlanguage: cy\npersona: ${VOICE}\ndigest: 7:30\npublish: posts\ntopics: [a, b]\n"
    home.settings_file.write_text(text)
    assert "private" not in client.get("/settings").text
    assert "Saved." in client.submit("/settings", form(client, "/settings")).text
    assert home.settings_file.read_text() == text


@pytest.mark.parametrize(
    ("name", "value"), [("timezone", "Mars/Olympus"), ("digest.at", "25"), ("digest.stories", "x")]
)
def test_a_bad_setting_is_named_and_nothing_is_saved(app, client, name, value):
    response = client.submit("/settings", {**form(client, "/settings"), "persona": "New", name: value})
    assert response.status_code == 400
    assert name in response.text
    assert app.settings.persona == ""


def test_no_form_can_read_the_environment(app, client, news, model, monkeypatch):
    monkeypatch.setenv("PRIVATE", "hush-hush")
    probe = "${PRIVATE}"
    client.submit("/feeds/1", {**form(client, "/feeds/1"), "title": probe, "folder": probe})
    client.submit("/feeds", {"url": f"{model.url}/{probe}"})
    refused = [
        client.submit("/settings", {"persona": probe}),
        client.submit("/settings", {"topics": f"a: {probe}"}),
        client.submit("/settings/rules", {"action": "mute", "word": probe}),
        client.submit("/settings/model", {**model.settings, "model": probe}),
        client.submit("/settings/model", {**model.settings, "base_url": f"{model.url}/{probe}"}),
    ]
    assert {response.status_code for response in refused} == {400}
    model.answer = "Ready."
    client.submit("/settings/model", {**model.settings, "api_key": probe})
    assert app.settings.llm.api_key == probe
    assert "hush" not in app.settings.model_dump_json() + str([request.path for request in model.requests])


def test_a_rule_applies_at_once_and_removing_it_undoes_that(app, client, news):
    client.submit("/settings/rules", {"action": "mute", "word": "ferries"})
    assert app.store.counts.unread() == 2
    client.submit("/settings/rules/remove", form(client, "/settings/rules", "/settings/rules/remove"))
    assert app.store.counts.unread() == 5
    assert client.submit("/settings/rules", {"action": "mute"}).status_code == 400


def test_a_model_is_listed_tested_and_saved_and_its_key_is_never_shown(app, client, home, model):
    fields = {**model.settings, "api_key": "sk-secret-1"}
    listed = client.submit("/settings/model/list", fields).text
    assert lxml.html.fromstring(listed).xpath("//select[@name='model']/option/@value") == ["scripted"]
    model.answer = "Ready."
    saved = client.submit("/settings/model", fields).text
    assert "scripted is connected" in saved
    assert app.settings.llm.api_key == "sk-secret-1"
    assert "sk-secret" not in listed + saved + home.settings_file.read_text()
    client.submit("/settings/model/disconnect")
    assert app.settings.llm is None


def test_a_model_that_fails_its_test_is_not_saved(app, client, model):
    model.answer = Reply("{}", status=401)
    assert "refused the API key" in client.submit("/settings/model", model.settings).text
    assert app.settings.llm is None


def test_a_saved_key_goes_only_to_its_own_address(app, client, model):
    with closing(ScriptedModel()) as other:
        model.answer = other.answer = "Ready."
        client.submit("/settings/model", {**model.settings, "api_key": "sk-secret-1"})
        client.submit("/settings/model", model.settings)
        assert model.requests[-1].headers["Authorization"] == "Bearer sk-secret-1"
        client.submit("/settings/model/list", other.settings)
        client.submit("/settings/model", other.settings)
        assert len(other.requests) == 2
        assert not any("sk-secret" in str(request.headers) for request in other.requests)
        assert (app.settings.llm.base_url, app.settings.llm.api_key) == (other.settings["base_url"], None)


def test_the_status_page_shows_pending_work_and_tokens(app, client, site, configure, model, numbered):
    def figures():
        rows = client.html("/status").xpath("//tr[td]")
        return {row.findtext("th"): [cell.text for cell in row.findall("td")] for row in rows}

    model.answer = "Ready."
    configure(feeds=[site.publish("Notes", numbered(3))], llm=model.settings)
    work.refresh(app, fetch_only=True)
    assert figures()["Articles to sum up"] == ["3"]
    work.analyse(app)
    client.submit("/articles/1/summary")
    assert figures()["Articles to sum up"] == ["0"]
    assert figures()["summarize"][0] == "1"
    assert figures()["March 10, 2026"][1] == f"{app.store.calls.tokens_on(app.clock().date()):,}"


def test_a_lone_rule_that_is_not_in_a_list_survives_adding_another(app, client, configure):
    configure(rules={"mute": "crypto"})
    client.submit("/settings/rules", {"action": "star", "word": "ferry"})
    assert [(rule.action, rule.word) for rule in app.settings.rules] == [("mute", "crypto"), ("star", "ferry")]


def test_the_rule_form_offers_the_names_that_a_rule_must_match_exactly(client, news):
    page = client.html("/settings/rules")
    assert "Harbour Log" in page.xpath("//datalist[@id=//input[@name='feed']/@list]/option/@value")
    assert "Port Ellery" in page.xpath("//datalist[@id=//input[@name='tag']/@list]/option/@value")


def test_articles_can_be_read_while_an_edit_of_the_feeds_cannot_be_stored(app, web, news, configure):
    configure(feeds=[])
    app.store.database.read("pragma query_only = on")
    client = web.test_client()
    assert "county chess title" in client.get("/unread").text
    assert client.get("/feeds").status_code == 503
