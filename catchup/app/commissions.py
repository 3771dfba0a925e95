"""What a post could be written about, and with which workflow."""

from dataclasses import dataclass
from datetime import timedelta

from catchup.app import App
from catchup.errors import BadInput
from catchup.records import Article, Selection
from catchup.store.runs import Run
from catchup.writing.blog.search import MOST_CHOSEN
from catchup.writing.evidence.sorting import sort_out
from catchup.writing.evidence.sources import read, weigh
from catchup.writing.evidence.suggestions import CURRENT, Story, biggest_stories
from catchup.writing.evidence.topic import Topic
from catchup.writing.workflows import Workflow

USUAL_WORKFLOW = "blog"
NOT_FOR_POSTS = ("answer", "assistant", "digest")
SUGGESTED = 6
SEARCH_RESULTS = 20
STOPPED_RUNS_SHOWN_FOR = timedelta(days=1)


@dataclass(frozen=True)
class Choices:
    workflows: list[Workflow]  # the usual one first
    problems: list[str]  # what is wrong with each file that did not load


def workflow_choices(app: App) -> Choices:
    known, choices = app.runner.workflows, Choices([], [])
    for name in sorted(set(known.names()).difference(NOT_FOR_POSTS), key=lambda name: (name != USUAL_WORKFLOW, name)):
        try:
            choices.workflows.append(known.load(name))
        except BadInput as error:
            choices.problems.append(str(error))
    return choices


def writes_post(workflow: Workflow) -> bool:
    return workflow.tasks[-1].step == "check"


def needs_topic(workflow: Workflow) -> bool:
    return any(task.step == "search" for task in workflow.tasks)


def suggested_stories(app: App) -> list[Story]:
    return biggest_stories(app.store, app.clock() - CURRENT)[:SUGGESTED]


def chosen_articles(app: App, selection: Selection) -> list[Article]:
    return app.store.articles.newest(selection, MOST_CHOSEN)


def found_articles(app: App, query: str) -> list[Article]:
    """The search results that are mainly about the query or, if none is, all of them."""
    results = read(app.store, app.search.rank(query, Selection(muted=False), limit=SEARCH_RESULTS))
    topic = Topic.of(query, app.store)
    central = [found for found in sort_out(weigh(results, [topic], app.models.embedder()), topic) if found.central]
    return [reading.article for reading in central or results]


def unfinished_runs(app: App) -> list[Run]:
    """Those that the user is likely to come back to."""
    since = app.clock() - STOPPED_RUNS_SHOWN_FOR
    return [
        run
        for run in app.store.runs.recent(but_for=NOT_FOR_POSTS)
        if run.status in ("running", "waiting", "failed") or (run.status != "done" and run.started > since)
    ]
