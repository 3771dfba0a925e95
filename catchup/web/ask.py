"""The chat with the assistant, and its long-term memory."""

from flask import Blueprint, abort, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from catchup.analysis.wishes import read_wishes
from catchup.app import asking
from catchup.assistant.tools import shown
from catchup.store.memories import LONGEST_MEMORY
from catchup.web.common import as_number, current, go, number, typed
from catchup.web.i18n import _
from catchup.writing.blog.analyze import LONGEST_REQUEST

CONVERSATIONS_LISTED = 30
TURNS_SHOWN = 40

blueprint = Blueprint("ask", __name__, url_prefix="/ask")
blueprint.add_app_template_filter(shown, "argument")


@blueprint.context_processor
def limits() -> dict[str, int]:
    return {"longest_request": LONGEST_REQUEST, "longest_memory": LONGEST_MEMORY}


@blueprint.get("")
def page() -> str:
    app = current()
    conversations = app.store.conversations.recent(CONVERSATIONS_LISTED)
    return render_template("ask.html", conversations=conversations, has_model=app.settings.llm is not None)


@blueprint.get("/<conversation_id>")
def conversation(conversation_id: str) -> str:
    app = current()
    turns = app.store.conversations.turns(as_number(conversation_id)) or abort(404)
    first = number("from") or turns[-TURNS_SHOWN:][0].id
    exchanges = [asking.exchange(app, turn.id) for turn in turns if turn.id >= first]
    return render_template("conversation.html", opening=turns[0], exchanges=exchanges or abort(404))


@blueprint.post("")
def ask() -> Response:
    return _launch(asking.start(current(), typed("question"), number("conversation")).id)


@blueprint.get("/turns/<run_id>")
def turn(run_id: str) -> ResponseReturnValue:
    """Polled while its run works, so that what is being typed below it stays."""
    told = asking.exchange(current(), as_number(run_id))
    if told.run.status == "running" and number("seen") == told.progress:
        return "", 204
    return render_template("parts/exchange.html", told=told, latest=True)


@blueprint.post("/calls/<call_id>")
def decide(call_id: str) -> Response:
    return _launch(asking.decide(current(), as_number(call_id), yes=typed("answer") == "yes"))


@blueprint.post("/turns/<run_id>/again")
def go_on(run_id: str) -> Response:
    app = current()
    run = asking.exchange(app, as_number(run_id)).run
    app.runner.proceed(run)
    return _launch(run.id)


@blueprint.post("/<conversation_id>/erase")
def erase(conversation_id: str) -> Response:
    asking.erase(current(), as_number(conversation_id))
    return go(url_for(".page"), _("The conversation is erased."))


@blueprint.get("/memory")
def memory() -> str:
    memories = [(memory, read_wishes([memory.text])) for memory in current().store.memories.all()]
    return render_template("memory.html", memories=memories)


@blueprint.post("/memory")
def remember() -> ResponseReturnValue:
    memories = current().store.memories
    if memory_id := number("memory"):
        memories.edit(memory_id, typed("text"))
    else:
        memories.add(typed("text"))
    return go(url_for(".memory"), _("Remembered."))


@blueprint.post("/memory/erase")
def forget() -> ResponseReturnValue:
    current().store.memories.erase(number("memory"))
    return go(url_for(".memory"), _("Erased."))


def _launch(run_id: int) -> Response:
    """Goes to the turn. The run's own thread does the work, so the browser may close."""
    app = current()
    turn = asking.exchange(app, run_id).turn
    app.runner.launch(run_id)
    return go(url_for(".conversation", conversation_id=turn.conversation_id))
