import threading

from playwright.sync_api import expect

from catchup.assistant.conversation import is_follow_up
from catchup.assistant.routing import route
from catchup.web.i18n import catalogue
from catchup.writing.answer.question import gist
from tests.support.assistant import FARES, on
from tests.support.site import Item


def ask(page, text):
    page.get_by_label("Your question").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator(".turn > h2").last).to_have_text(text)


def test_a_conversation_with_a_follow_up_a_yes_and_a_citation(page, library, app):
    page.goto("/ask")
    ask(page, "What did the Harbour Post say about the ferry fare and fuel costs?")
    page.get_by_role("button", name="What did the others say?").click()
    expect(page.locator(".turn").nth(1)).to_contain_text("petition")
    ask(page, "remember no sport")
    expect(page.locator(".proposed .arguments")).to_contain_text("no sport")
    assert app.store.memories.all() == []
    page.get_by_role("button", name="Yes, do it").click()
    expect(page.locator(".deed.done")).to_contain_text("Remembered.")
    page.locator(".cite").first.click()
    expect(page.locator("#quote")).to_contain_text(FARES)


def test_progress_shows_and_the_run_outlives_the_page(page, script, model, app):
    script("Tool: search\nquery: Skerry ferry fare")
    scripted, may_answer = model.answer, threading.Event()
    model.answer = lambda prompt: ("Step 1" not in prompt or may_answer.wait(20)) and scripted(prompt)
    page.goto("/ask")
    ask(page, "Look into the Skerry ferry fare")
    expect(page.locator('.turn[aria-busy="true"] .calls')).to_contain_text("Search your articles")
    address = page.url
    page.goto("about:blank")
    may_answer.set()
    app.runner.join()
    page.goto(address)
    expect(page.locator(".cited")).to_contain_text("£14")


def test_markup_from_an_article_or_an_obedient_model_loads_nothing(page, stock, script, site, app):
    bait = f'![kelp]({site.url}/bait) <img src="{site.url}/bait"> [more]({site.url}/bait)'
    text = f"The kelp harvest was the largest in years, growers said {bait} on the quay."
    stock({"Lure Daily": [Item(f"Kelp harvest {bait}", text, on(10))]})
    script("Tool: search\nquery: kelp harvest", f"Tool: remember\ntext: {bait}", answer=f"{text} [1]")
    page.goto("/ask")
    ask(page, "How large was the kelp harvest?")
    expect(page.locator(".cited")).to_contain_text("largest in years")
    ask(page, "Look into the kelp harvest and then tell me more")
    expect(page.locator(".proposed dd")).to_have_text(bait)
    expect(page.locator(".proposed")).to_contain_text("The model proposed this")
    assert page.locator('main img, main a[href$="/bait"]').count() == 0
    assert "/bait" not in [request.path for request in site.requests]


def test_memories_are_listed_edited_and_erased(client, app):
    def listed():
        return client.html("/ask/memory").xpath("//ul[@class='entries']//textarea/text()")

    client.submit("/ask/memory", {"text": " no  sport "})
    assert "Posts of about 300 words" in client.submit("/ask/memory", {"text": "keep posts short"}).text
    first, second = app.store.memories.all()
    client.submit("/ask/memory", {"memory": first.id, "text": "no <b>golf</b>"})
    assert listed() == ["no <b>golf</b>", "keep posts short"]
    assert client.submit("/ask/memory", {"memory": first.id, "text": "x" * 201}).status_code == 400
    client.submit("/ask/memory/erase", {"memory": second.id})
    assert listed() == ["no <b>golf</b>"]
    client.submit("/ask/memory/erase")
    assert listed() == []


def test_a_full_memory_refuses_more_and_loses_nothing(client, app):
    for number in range(30):
        app.store.memories.add(f"note {number}")
    assert "The memory is full" in client.submit("/ask/memory", {"text": "one more"}).text
    assert len(app.store.memories.all()) == 30


def test_a_yes_needs_the_apps_own_form(client, talk, app):
    told = talk("remember no sport")
    assert client.post(f"/ask/calls/{told.awaited.id}", data={"answer": "yes"}).status_code in (400, 403)
    assert app.store.tool_calls.get(told.awaited.id).state == "proposed"


def test_posts_digests_and_refusals_show_and_a_conversation_can_be_erased(client, talk):
    post, digest = talk("write a post about the Skerry ferry fare").post, talk("make a digest").digest
    talk("Who won the chess olympiad?")
    page = client.html(f"/ask/{talk.id}")
    assert {f"/posts/{post.id}", f"/digests/{digest.id}"} < set(page.xpath("//a/@href"))
    assert "Your articles do not answer that." in page.text_content()
    client.submit(f"/ask/{talk.id}/erase")
    assert client.get(f"/ask/{talk.id}").status_code == 404


def test_the_offered_requests_work_in_japanese_too():
    japanese = catalogue("ja").gettext
    assert all(is_follow_up(japanese(text)) for text in ("What did the others say?", "Tell me more"))
    ways = [
        route(japanese(text), model=True, outside_tools=False) for text in ("Make a digest", "Write a post about it")
    ]
    assert [way.workflow for way in ways] == ["digest", "blog"]
    assert gist(japanese("Any technology news?")) == "テクノロジー"
    assert route(japanese("Tell me more"), model=True, outside_tools=False).workflow == "answer"
