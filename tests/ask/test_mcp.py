import errno
import socket
import sys
import threading
from pathlib import Path

import anyio
import pytest
import uvicorn
from mcp import Client, StdioServerParameters, stdio_client, types

from catchup.app import asking
from catchup.mcp.server import new_server
from catchup.store import trouble
from tests.support import mcp_server
from tests.support.assistant import FARES
from tests.support.site import Reply

TIDE = "Tool: almanac.tide\nport: Skerry\ndays: 1"
NOTE = "Tool: note\ntext: buy a ticket"
QUESTION = "When is high water at Skerry?"


def remembered(app):
    return [memory.text for memory in app.store.memories.all()]


def user(action, asked):
    async def answer(_, params):
        asked.append(params.message)
        return types.ElicitResult(action=action, content={} if action == "accept" else None)

    return answer


def call(app, tool, arguments, **options):
    async def session():
        async with Client(new_server(app), **options) as client:
            return await client.call_tool(tool, arguments)

    return anyio.run(session)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_command_serves_the_allow_list_over_stdio(home, library, app, tmp_path, mode):
    command = StdioServerParameters(command=sys.executable, args=["-m", "catchup", "--home", str(home.path), "mcp"])
    asked = []

    async def session(log):
        async with Client(stdio_client(command, log), mode=mode, elicitation_callback=user("accept", asked)) as client:
            await client.call_tool("remember", {"text": "no golf"})
            return await client.list_tools(), await client.call_tool("search", {"query": "ferry fare fuel costs"})

    with (tmp_path / "log").open("w") as log:
        listed, found = anyio.run(session, log)
    reading = {tool.name for tool in listed.tools if tool.annotations.read_only_hint}
    assert reading == {"search", "article", "story", "today", "check"}
    assert {"subscribe", "mute", "remember", "publish", "deliver"} < {tool.name for tool in listed.tools}
    best, article = found.structured_content["passages"][0], library["Skerry ferry fare to rise in April"]
    assert (best["article_id"], best["url"], best["quote"]) == (article.id, article.url, FARES)
    assert article.url in found.content[0].text
    assert (asked, remembered(app)) == (["May CatchUp do this? remember(text: no golf)"], ["no golf"])


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize("action", ["decline", "cancel"])
def test_without_the_users_yes_nothing_changes(app, mode, action):
    result = call(app, "remember", {"text": "no golf"}, mode=mode, elicitation_callback=user(action, []))
    assert (result.is_error, remembered(app)) == (True, [])


@pytest.mark.parametrize("writer", ["store.runs.Runs.create", "store.memories.Memories.add"])
def test_a_full_disk_is_named(app, monkeypatch, writer):
    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(f"catchup.{writer}", no_room)
    result = call(app, "remember", {"text": "no golf"}, elicitation_callback=user("accept", []))
    assert (result.is_error, result.content[0].text) == (True, trouble.FULL)


def test_with_a_client_that_cannot_ask_the_call_waits_in_catchup(app, catchup):
    assert "Not done yet" in call(app, "remember", {"text": "no golf"}).content[0].text
    [conversation] = app.store.conversations.recent(5)
    [turn] = app.store.conversations.turns(conversation.id)
    assert (conversation.waits, remembered(app)) == (True, [])
    catchup("confirm", asking.exchange(app, turn.id).awaited.id)
    assert remembered(app) == ["no golf"]


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("shell", {}, "no tool called"),
        ("article", {"article_id": 999}, "no article 999"),
        ("article", {"article_id": 10**30}, "Bad arguments"),
        ("mute", {"word": ""}, "Bad arguments"),
    ],
)
def test_a_bad_call_is_an_error_that_names_its_cause(app, tool, arguments, cause):
    result = call(app, tool, arguments)
    assert (result.is_error, cause in result.content[0].text) == (True, True)


@pytest.fixture
def notebook(tmp_path):
    return tmp_path / "notebook"


@pytest.fixture
def over_stdio(notebook):
    return {"command": sys.executable, "args": [mcp_server.__file__], "env": {"NOTEBOOK": str(notebook)}}


@pytest.fixture
def over_http(notebook):
    """It answers only those who send its key."""
    inner = mcp_server.new_server(notebook).streamable_http_app()

    async def guarded(scope, receive, send):
        if scope["type"] == "http" and (b"x-key", b"sesame") not in scope["headers"]:
            await send({"type": "http.response.start", "status": 401})
            return await send({"type": "http.response.body"})
        return await inner(scope, receive, send)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(guarded, log_config=None, ws="none"))
        thread = threading.Thread(target=server.run, args=[[listener]])
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        thread.start()
        yield {"url": address, "headers": {"X-Key": "sesame"}}
        server.should_exit = True
        thread.join()


@pytest.mark.parametrize("way", ["over_stdio", "over_http"])
def test_a_servers_tools_join_ask_and_only_listed_ones_run_freely(talk, script, configure, notebook, request, way):
    true = "High water at Skerry comes at 7:40 in the morning."
    script(TIDE, NOTE, f"Tool: finish\nAnswer: {true} Low water at Skerry comes at 13:15.")
    configure(mcp={"almanac": request.getfixturevalue(way) | {"read_only": "tide"}})
    told = talk(QUESTION)
    assert (told.calls[0].state, told.calls[0].arguments) == ("done", {"port": "Skerry", "days": 1})
    assert (told.awaited.tool, notebook.exists()) == ("almanac.note", False)
    told = talk.decide(told, yes=True)
    assert Path(notebook).read_text() == "buy a ticket\n"
    assert told.turn.answer.body == f"{true} (almanac.tide)"


def test_a_server_that_fails_is_named_and_the_answer_still_comes(talk, script, configure, site, tmp_path):
    script()
    site.routes["/mcp?key=sesame"] = Reply(status=401)
    servers = {
        "missing": {"command": f"{tmp_path}/nothing --at all"},
        "locked": {"url": f"{site.url}/mcp?key=sesame"},
        "silent": {"command": sys.executable, "args": ["-c", "import sys; sys.stdin.read()"], "timeout": 0.2},
    }
    configure(mcp=servers)
    told = talk("How much is the Skerry ferry fare?")
    assert "£14" in talk.markdown(told)
    assert [name in note for name, note in zip(servers, told.notes, strict=True)] == [True] * 3
    assert "sesame" not in str(told.events)
