import pytest

from catchup.store.runs import Request
from tests.support.library import demo_outlets


@pytest.fixture
def library(stock, clock):
    return stock(demo_outlets(clock.now))


@pytest.fixture
def write(app):
    """Runs a workflow to its end, and gives the post."""

    def write(text, workflow="blog", article_ids=()):
        run = app.runner.execute(app.runner.create(workflow, Request(text, tuple(article_ids))))
        assert run.status == "done", run.message
        return app.store.posts.get(run.id)

    return write
