from dataclasses import replace

import lxml.html
import pytest
from ruamel.yaml import YAML

from catchup.store.posts import Correction
from tests.posts.conftest import ARTICLES, CHESS, COST, VOTE
from tests.support.site import Item

LIE = "The harbour board was bribed."


@pytest.fixture
def shown(client, draft):
    return lambda: client.html(f"/posts/{draft.id}")


def test_each_citation_opens_its_passage_marked(client, shown):
    articles = [client.html(address) for address in shown().xpath("//a[@class='cite']/@href")]
    assert [article.get_element_by_id("quote").text for article in articles] == [VOTE, COST]


def test_a_quotation_outlives_changes_to_its_article(app, library, stock, shown):
    stock({"Harbour Log": [Item(ARTICLES["Harbour Log"][0], "The vote was put off.", library["Harbour Log"].date)]})
    with app.store.database.write() as db:
        db.execute("delete from articles where id = ?", [library["Coast Courier"].id])
    page = shown()
    changed, gone = (page.get_element_by_id(address[1:]) for address in page.xpath("//a[@class='cite']/@href"))
    assert [source.findtext("details[@open]/blockquote") for source in (changed, gone)] == [VOTE, COST]
    assert "has changed" in changed.text_content()
    assert "no longer in your library" in gone.text_content()


def test_the_report_folds_away_what_failed(app, draft, shown):
    corrections = (Correction("dropped", LIE, "No source says so."), Correction("rewritten", "Bad.", "Wrong.", "Good."))
    across = tuple(replace(statement, across_languages=True) for statement in draft.statements)
    app.store.posts.save(replace(draft, corrections=corrections, statements=across), app.clock())
    page = shown()
    assert page.xpath("//*[@class='tally']//dd/text()") == ["2", "1", "0", "1"]
    assert page.xpath("//details[not(@open)]//del/text()") == [LIE, "Bad."]
    assert page.text_content().count(LIE) == 1
    assert "2 sentences were checked against sources in another language" in page.text_content()
    assert "Written by scripted" in page.text_content()


def test_typed_html_stays_text_everywhere(client, draft, edit):
    markup = "<i id=x>Hi</i>"
    edit(f"</textarea>{markup} [go](javascript:alert(1))", f'">{markup}')
    for address in ("/write", *(f"/posts/{draft.id}{page}" for page in ("", "/edit", "/versions", "/html"))):
        page = client.html(address)
        assert page.xpath("//*[@id='x'] | //a[starts-with(@href, 'javascript')]") == []
        assert markup in page.text_content()


def test_markdown_has_front_matter_and_only_the_sources_in_use(client, draft, edit, library):
    edit(f"{CHESS} {draft.statements[1].text}[^2]\n\n<!-- commentary --> Good news.", "フェリー: yes")
    response = client.get(f"/posts/{draft.id}/markdown")
    _, front, body = response.text.split("---\n")
    assert YAML(typ="safe").load(front) == {"title": "フェリー: yes", "date": "2026-03-10T12:00:00+00:00"}
    chess, cost = library["Dunmore Gazette"], library["Coast Courier"]
    assert body.strip().split("\n\n") == [
        f"{CHESS}[^1] {draft.statements[1].text}[^2]",
        "Good news.",
        f"[^1]: [{chess.title}]({chess.url}), Dunmore Gazette, 2026-03-10\n"
        f"[^2]: [{cost.title}]({cost.url}), Coast Courier, 2026-03-10",
    ]
    assert response.headers["Content-Disposition"].endswith("''%E3%83%95%E3%82%A7%E3%83%AA%E3%83%BC-yes.md")


def test_html_links_to_the_originals(client, draft):
    page = lxml.html.fromstring(client.get(f"/posts/{draft.id}/html").text)
    originals = [reference.url for reference in draft.references]
    assert page.xpath("//sup/a/@href") == page.xpath("//ol//a/@href") == originals


def test_deleting_a_post_frees_its_articles(app, client, draft):
    assert app.store.database.value("select sum(cited) from articles") == 2
    client.submit(f"/posts/{draft.id}/delete")
    assert client.get(f"/posts/{draft.id}").status_code == 404
    assert app.store.database.value("select sum(cited) from articles") == 0


def test_the_posts_command_lists_and_prints(catchup, draft, edit):
    edit(f"{draft.body} {LIE}")
    [row] = catchup("posts", "--json").rows
    assert (row["id"], row["published"], [flag["text"] for flag in row["flagged"]]) == (draft.id, None, [LIE])
    assert catchup("posts").stdout.split()[3:] == ["draft", "Ferries", "go", "electric"]
    assert catchup("posts", draft.id).stdout.startswith('---\ntitle: "Ferries go electric"\n')
    assert "<h2>Sources</h2>" in catchup("posts", draft.id, "--html").stdout
    assert "There is no post 99" in catchup("posts", 99).stderr


def test_setting_up_publishing_leads_back_to_the_post(client, shown, draft, home):
    [address] = shown().xpath("//a[@title='Set up publishing']/@href")
    fields = dict(client.html(address).xpath("//form[@action='/settings']")[0].fields)
    assert "does not exist yet" in client.submit("/settings", fields | {"publish.folder": "site"}).text
    saved = client.submit("/settings", fields | {"publish.folder": str(home.path)})
    assert (saved.request.path, "does not exist" in saved.text) == (f"/posts/{draft.id}", False)
