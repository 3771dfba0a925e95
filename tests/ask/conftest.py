import pytest

from catchup.app import asking
from catchup.app.outputs.asking import exchange_json
from tests.support.assistant import NEWS, scripted


class Talk:
    """One conversation."""

    def __init__(self, app):
        self.app, self.id = app, None

    def __call__(self, text):
        turn = asking.start(self.app, text, self.id)
        self.id = turn.conversation_id
        return self.resume(turn.id)

    def decide(self, told, *, yes):
        return self.resume(asking.decide(self.app, told.awaited.id, yes=yes))

    def resume(self, run_id):
        return asking.exchange(self.app, self.app.runner.execute(run_id).id)

    def markdown(self, told):
        return exchange_json(self.app, told)["markdown"]


@pytest.fixture
def library(stock):
    return stock(NEWS)


@pytest.fixture
def talk(app, library):
    return Talk(app)


@pytest.fixture
def script(library, model, configure):
    """Connects a model that follows a script."""

    def script(*decisions, answer=""):
        configure(llm=model.settings)
        model.answer = scripted(*decisions, answer=answer)

    return script
