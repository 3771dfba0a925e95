import json
import threading

import pytest

from catchup.writing.material import Plan

TOPIC = "Port Ellery electric ferries"


@pytest.fixture
def start(app, client, library):
    """Sends the Write page's form, and returns the run once it has stopped."""

    def start(request=TOPIC, **fields):
        client.submit("/write", {"request": request, **fields}, follow_redirects=False)
        app.runner.join()
        return app.store.runs.recent(1)[0]

    return start


@pytest.fixture
def review(app, client):
    """Presses a button of a run's plan, and returns the plan as it then is."""

    def review(run, **changes):
        [form] = client.html(f"/runs/{run.id}").find_class("plan")
        fields = {"arrangement": form.fields["arrangement"], "title": form.fields["title"]}
        fields["heading"] = [heading.text or "" for heading in form.xpath(".//*[@name='heading']")]
        review.response = client.submit(form.action, fields | changes, follow_redirects=False)
        app.runner.join()
        return app.runner.output(run, Plan)

    return review


def chosen(page):
    return set(map(int, page.xpath("//input[@name='article']/@value")))


def test_an_address_fills_in_the_form_and_starts_nothing(app, client, library):
    ferry, chess = library["Harbour Log"], library["Dunmore Gazette"]
    app.store.marks.set([chess.id], starred=True)
    for query, text in [("topic=%3Cb%3Eboats", "<b>boats"), ("tag=Skerry", "Skerry"), ("q=chess", "chess")]:
        assert client.html(f"/write?{query}").get_element_by_id("request").text == text
    story = {article.id for article in library.values() if article.story == ferry.story}
    assert chosen(client.html(f"/write?story={ferry.story}")) == story
    assert chosen(client.html("/write?q=chess")) == chosen(client.html("/write?starred=1")) == {chess.id}
    assert "no articles in that selection" in client.get("/write?story=999").text
    assert app.store.runs.recent() == []


def test_the_biggest_story_is_suggested_first(client, library):
    assert (
        client.html("/write").xpath("//*[@class='suggested']//a/@href")[0].endswith(f"={library['Harbour Log'].story}")
    )


def test_chosen_articles_are_the_only_sources(app, start, library):
    ids = [library["Harbour Log"].id, library["Island Times"].id]
    post = app.store.posts.get(start("", article=ids, unasked="1").id)
    assert {reference.article_id for reference in post.references} == set(ids)


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"request": " "}, "Say what to write about"),
        ({"request": "x" * 1001}, "1000 characters at most"),
        ({"request": "boats", "workflow": "blgo"}, "Did you mean blog"),
    ],
)
def test_a_bad_request_starts_nothing(app, client, fields, problem):
    response = client.submit("/write", fields)
    assert (response.status_code, problem in response.text, app.store.runs.recent()) == (400, True, [])


def test_own_workflows_show_their_guesses_and_their_mistakes(client, home):
    folder = home.templates("workflows")[0]
    folder.mkdir(parents=True)
    tasks = ["analyze", "dig", "plan", "write"]
    dig = ", description: find relevant passages"
    (folder / "mine.yaml").write_text("".join(f"- {{task: {task}{dig * (task == 'dig')}}}\n" for task in tasks))
    (folder / "broken.yaml").write_text("- task: write")
    page = client.html("/write")
    assert page.xpath("//input[@name='workflow']/@value") == ["blog", "mine", "roundup"]
    assert "“dig” runs as search" in page.text_content()
    assert "broken.yaml: task “write” needs" in page.text_content()


def test_the_reviewed_plan_is_what_gets_written(app, client, start, review):
    run = start()
    assert client.html("/write").xpath("//*[@id='unfinished']//a/@href") == [f"/runs/{run.id}"]
    first, *rest = app.runner.output(run, Plan).sections
    assert review(run, down=0).sections[1] == first
    dropped = review(run, drop=1)
    assert list(dropped.sections) == rest
    passage = dropped.spare[0]
    assert review(run, add=passage.key, **{f"to-{passage.key}": len(rest)}).sections[-1].passages == (passage,)
    removed = rest[0].passages[0]
    headings = [section.heading.text for section in review(run, remove=removed.key).sections[:-1]]
    plan = review(run, title="Ninety purple ferries", heading=[*headings, "Why I care"], approve=1)
    assert (plan.title.claim, plan.sections[-1].heading.claim) == ("", "")
    post = app.store.posts.get(run.id)
    assert post.title == "Ninety purple ferries"
    assert passage.text in post.body.partition("## Why I care")[2]
    assert removed.text not in post.body


def test_a_spare_passage_is_offered_to_a_section_with_its_article(app, client, start, review):
    run = start()
    plan = review(run, remove=app.runner.output(run, Plan).sections[0].passages[0].key)
    offered = client.html(f"/runs/{run.id}").find_class("plan")[0].fields[f"to-{plan.spare[0].key}"]
    assert plan.spare[0].source in [passage.source for passage in plan.sections[int(offered)].passages]


def test_a_form_for_an_older_plan_changes_nothing(app, client, start, review):
    run = start()
    stale = client.html(f"/runs/{run.id}").xpath("string(//*[@name='arrangement']/@value)")
    moved = review(run, down=0)
    assert review(run, drop=0, arrangement=stale) == moved
    assert review.response.status_code == 409


def test_the_last_passage_cannot_be_dropped(start, review):
    run = start()
    while len(review(run, drop=0).sections) > 1:
        pass
    assert len(review(run, drop=0).sections) == 1
    assert "at least one passage" in review.response.text


def test_a_run_can_be_cancelled_taken_up_and_run_again(app, client, start):
    run = start()

    def press(button, **fields):
        client.submit(f"/runs/{run.id}/{button}", fields)
        app.runner.join()
        return app.runner.get(run.id).status

    assert [press("cancel"), press("proceed"), press("again", position=1)] == ["cancelled", "done", "waiting"]
    states = client.html(f"/runs/{run.id}").xpath("//*[@class='steps']/li/@class")
    assert states == ["done", "done", "done", "ahead", "ahead"]


def test_whoever_watched_is_taken_to_the_post(client, start):
    run = start(unasked="1")
    assert client.get(f"/runs/{run.id}?watching=1").location == f"/posts/{run.id}"
    assert client.get(f"/runs/{run.id}").status_code == 200


def test_a_refusal_offers_topics_that_work(client, start):
    run = start("beekeeping on Mars", unasked="1")
    offers = client.html(f"/runs/{run.id}").xpath("//form[@class='offers']/button/@value")
    assert run.status == "refused"
    assert start(offers[0], unasked="1").status == "done"


def test_the_trace_downloads_as_json_lines(client, catchup, start):
    run = start(unasked="1")
    lines = client.get(f"/runs/{run.id}/trace.jsonl").text.splitlines()
    assert len(lines) == 5
    assert list(map(json.loads, lines)) == catchup("trace", run.id, "--json").rows


def test_progress_shows_sections_as_they_finish_but_nothing_unchecked(app, client, library, configure, model):
    reached, may_go_on = threading.Event(), threading.Event()

    def answer(prompt):
        if "for the section" in prompt:
            reached.set()
            may_go_on.wait(60)
        passage = prompt.partition("[1] ")[2].partition(" (")[0]
        return f"{passage} [1] The mayor stole 70 boats. [1]" if "as the post's opening" in prompt else ""

    model.answer = answer
    configure(llm=model.settings | {"concurrency": 1})
    client.submit("/write", {"request": TOPIC, "unasked": "1"})
    assert reached.wait(60)
    page = client.html("/runs/1")
    poll = page.find_class("steps")[0].get("hx-get")
    unchanged = client.get(poll)
    may_go_on.set()
    app.runner.join()
    assert page.xpath("//*[@class='steps']/li/@class") == ["done", "done", "done", "running", "ahead"]
    assert page.find_class("outline")[0].findtext("b") == app.store.posts.get(1).title
    assert "ferr" in page.find_class("drafted")[0].text_content()
    assert "stole" not in page.text_content()
    assert (unchanged.status_code, client.get(poll).location) == (204, "/runs/1?watching=1")
