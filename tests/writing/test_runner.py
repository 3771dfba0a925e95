import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from catchup.app.schedules import start_what_is_due
from catchup.errors import BadInput
from catchup.store.runs import Request
from catchup.writing.material import Heading, Plan
from tests.support.library import TRIAL

STEPS = ["analyze", "search", "plan", "write", "check"]


@pytest.fixture
def workflow(app):
    def workflow(text):
        folder = app.home.path / "templates" / "workflows"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "mine.yaml").write_bytes(text.encode())
        return app.runner.workflows.load("mine")

    return workflow


@pytest.fixture
def stalled(library, model, configure):
    """A model that answers until it is asked to write, and then hangs until released."""
    reached, released = threading.Event(), threading.Event()

    def answer(prompt):
        if "writing one part" in prompt:
            reached.set()
            released.wait()
        return "Nothing useful."

    model.answer = answer
    configure(llm=model.settings)
    yield reached, released
    released.set()


def test_a_run_waits_for_its_plan_to_be_approved_and_follows_the_edits(app, library):
    run = app.runner.execute(app.runner.create("blog", Request(TRIAL), review=True))
    assert (run.status, app.store.posts.get(run.id)) == ("waiting", None)

    plan = app.runner.output(run, Plan)
    last = replace(plan.sections[-1], heading=Heading("My own heading"))
    assert app.runner.revise(run, replace(plan, title=Heading("My own title"), sections=(last,)))
    assert app.runner.proceed(run)
    assert app.runner.execute(run.id).status == "done"
    post = app.store.posts.get(run.id)
    assert (post.title, post.body.splitlines()[0]) == ("My own title", "## My own heading")
    assert len(post.statements) == len(last.passages)


def test_a_killed_run_resumes_without_repeating_an_answered_call(app, model, stalled, catchup):
    reached, released = stalled
    command = [sys.executable, "-m", "catchup", "--home", app.home.path, "write", TRIAL]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        assert reached.wait(60)
        process.kill()
    *answered, _ = model.prompts
    released.set()

    start_what_is_due(app)
    app.runner.join()
    assert [row["status"] for row in catchup("runs", "--json").rows] == ["done"]
    assert [model.prompts.count(prompt) for prompt in answered] == [1] * len(answered) != []
    assert [row["action"] for row in catchup("trace", 1, "--json").rows] == STEPS


def test_cancelling_drops_the_call_in_flight(app, stalled):
    run_id = app.runner.create("blog", Request(TRIAL))
    thread = app.runner.launch(run_id)
    assert stalled[0].wait(60)
    assert app.runner.cancel(app.runner.get(run_id))
    thread.join()
    assert (app.runner.get(run_id).status, app.store.posts.get(run_id)) == ("cancelled", None)


def test_running_again_from_a_step_keeps_the_earlier_ones_and_asks_afresh(model, stalled, catchup):
    stalled[1].set()
    [post] = catchup("write", TRIAL, "--json").rows
    asked = list(model.prompts)
    assert catchup("resume", post["id"], "--from", "write").exit_code == 0
    assert [row["action"] for row in catchup("trace", post["id"], "--json").rows] == [*STEPS, "write", "check"]
    assert [model.prompts.count(prompt) for prompt in asked[:3]] == [1, 1, 2]


def test_past_its_token_limit_a_run_is_finished_by_the_built_in_engine(library, workflow, model, configure, write):
    configure(llm=model.settings)
    workflow("limits: {tokens: 200}\ntasks: [{task: analyze}, {task: search}, {task: plan}, {task: write}]")
    assert (write(TRIAL, "mine").written_by, len(model.prompts)) == ("built-in", 1)


def test_write_prints_a_post_and_a_refusal_exits_with_one(library, catchup):
    [post] = catchup("write", TRIAL, "--json").rows
    assert (post["status"], post["usage"]) == ("done", {"calls": 0, "tokens": 0})
    assert all(c["url"] in post["markdown"] for sentence in post["sentences"] for c in sentence["citations"])

    refused = catchup("write", "repotting orchids", "--json")
    assert (refused.exit_code, refused.rows[0]["status"], refused.rows[0]["sentences"]) == (1, "refused", [])
    assert "do not cover" in refused.stderr


def test_other_names_and_free_labels_work_and_the_check_always_runs(library, workflow, write):
    loaded = workflow(
        "\ufeff- {task: analize, inputs: 依頼, outputs: [意図, クエリ]}\r\n"
        "- {task: searchArticles, inputs: [クエリ], outputs: [記事]}\r\n"
        "- {task: 段取り, description: 記事の構成と見出しを決める, inputs: [意図, 記事], outputs: [構成]}\r\n"
        "- {task: writing, inputs: [構成]}\r\n"
    )
    assert [task.step for task in loaded.tasks] == STEPS
    assert [task.name for task in loaded.tasks if task.guessed] == ["段取り"]
    assert write(TRIAL, "mine").statements


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("- {task: analyze}\n- {task: search, inputs: [keywords]}", "task “search” takes “keywords”"),
        ("- {task: analyze}\n- {task: write}", "task “write” needs an earlier plan task"),
        ("- {task: dance, description: Sway gently}", "task “dance” matches no step"),
        ("- {task: hmm, description: Outline or draft}", "task “hmm” could be plan or write"),
        ("- {task: analyze}\n- {task: search}", "before anything is written"),
        ("- {task: analyze, input: [x]}", "task 1 input"),
        ("- task: [", "line 1"),
        ("", "has no tasks"),
    ],
)
def test_a_mistake_in_a_workflow_names_the_file_and_the_task(workflow, text, message):
    with pytest.raises(BadInput, match=rf"mine\.yaml: .*{message}"):
        workflow(text)


def test_a_schedule_runs_once_when_due_even_after_sleeping_through_it(app, library, configure, clock):
    configure(schedules=[{"workflow": "roundup", "day": "wednesday", "at": "08:00"}])
    counts = []
    for hours in (0, 19, 30, 1):
        clock.advance(hours=hours)
        start_what_is_due(app)
        app.runner.join()
        counts.append(len(app.store.runs.recent()))
    assert counts == [0, 0, 1, 1]
    assert app.store.posts.get(1).title.startswith("Round-up")
