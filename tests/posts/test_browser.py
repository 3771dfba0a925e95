from flask import request
from playwright.sync_api import expect

from catchup.store.runs import Request
from tests.posts.conftest import VOTE

FALSE = "The electric ferries will cost 90 million pounds."


def type_at_the_end(page, text):
    page.get_by_label("The post, in Markdown").press("Control+End")
    page.keyboard.insert_text(text)


def hold(page, pattern):
    """The list that requests for these addresses will wait in."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def arrived(page, held):
    while not held:
        page.wait_for_timeout(10)
    return held[0]


def test_a_post_from_topic_to_edit(app, page, library):
    page.goto("/write")
    page.get_by_label("What shall the post be about?").fill("Port Ellery electric ferries")
    page.keyboard.press("Enter")

    page.get_by_label("Heading of section 2").fill("Why it matters")
    page.get_by_role("button", name="Move up").nth(1).click()
    expect(page.get_by_label("Heading of section 1")).to_have_value("Why it matters")
    page.get_by_role("button", name="Approve and write").click()
    expect(page.locator(".cited h2").first).to_have_text("Why it matters")

    page.locator(".cite").first.hover()
    quotation = page.locator(".card .quotation").first
    expect(quotation).to_be_visible()
    quoted = quotation.inner_text()
    page.locator(".cite").first.click()
    expect(page.locator("#quote")).to_be_visible()
    assert " ".join(page.locator("mark").all_inner_texts()).split() == quoted.split()
    page.go_back()

    page.get_by_role("link", name="Edit").click()
    type_at_the_end(page, f"\n\n{FALSE}")
    expect(page.locator("#preview .flagged")).to_have_text(FALSE)
    page.get_by_role("button", name="My commentary").click()
    expect(page.locator("#preview .commentary")).to_have_text(FALSE)
    type_at_the_end(page, " Or so I guess.")
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_text("Edited by you")).to_be_visible()
    assert app.store.posts.get(1).body.endswith(f"\n\n<!-- commentary --> {FALSE} Or so I guess.")


def test_a_slow_connection_still_reaches_the_finished_post(app, web, page, library):
    requests = []
    web.before_request(lambda: requests.append(request.path))
    run_id = app.runner.create("blog", Request("Port Ellery electric ferries"))
    page.goto(f"/runs/{run_id}")
    held = hold(page, "**/runs/1?watching=1")
    app.runner.execute(run_id)
    loading = arrived(page, held)
    requests.clear()
    page.wait_for_timeout(1000)  # long enough for two more polls
    assert f"/runs/{run_id}/progress" not in requests
    loading.continue_()
    expect(page).to_have_url(f"/posts/{run_id}")


def test_two_tabs_do_not_overwrite_each_other(app, page, draft):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(f"/posts/{draft.id}/edit")
    type_at_the_end(other, "\n\n## Other tab")
    expect(other.locator("#state")).to_have_text("Saved.")
    type_at_the_end(page, "\n\n## This tab")
    page.get_by_role("button", name="Save mine").click()
    expect(page.locator("#state")).to_have_text("Saved.")
    endings = [version.post.body.rpartition("## ")[2] for version in app.store.posts.versions(draft.id)]
    assert endings[:2] == ["This tab", "Other tab"]


def test_a_save_that_is_refused_says_why_and_keeps_the_text(app, page, draft):
    page.goto(f"/posts/{draft.id}/edit")
    page.context.clear_cookies()
    type_at_the_end(page, " More.")
    page.get_by_role("button", name="Done").click()
    expect(page.locator("#state")).to_contain_text("This form has expired")
    expect(page.get_by_label("The post, in Markdown")).to_have_value(f"{draft.body} More.")


def test_an_edit_left_unchecked_is_checked_when_the_post_is_opened(page, draft, edit):
    edit(f"{VOTE} {FALSE}", check=False)
    page.goto(f"/posts/{draft.id}")
    expect(page.locator(".flagged")).to_have_text(FALSE)


def test_copying_gives_rich_text_with_sources(page, draft):
    page.context.grant_permissions(["clipboard-read"])
    page.goto(f"/posts/{draft.id}")
    page.get_by_role("button", name="Copy").click()
    html = page.evaluate("async () => (await (await navigator.clipboard.read())[0].getType('text/html')).text()")
    assert "<h2>Sources</h2>" in html
    assert f'<a href="{draft.references[0].url}">' in html


def test_text_typed_before_the_editor_has_loaded_is_saved(app, page, library):
    post_id = app.runner.execute(app.runner.create("blog", Request("Port Ellery electric ferries"))).id
    held = hold(page, "**/edit*.js*")
    page.goto(f"/posts/{post_id}/edit", wait_until="commit")
    page.get_by_label("The post, in Markdown").fill(FALSE)
    arrived(page, held).continue_()
    expect(page.locator("#preview .flagged")).to_have_text(FALSE)
    assert app.store.posts.get(post_id).body == FALSE
