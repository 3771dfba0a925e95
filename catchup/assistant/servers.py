"""The tools of the MCP servers that feeds.yaml names. A connection lasts for one request."""

import json
import re
import shlex
import shutil
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import anyio
import httpx2
from mcp import Client, MCPError, StdioServerParameters, stdio_client, types
from mcp.client.streamable_http import streamable_http_client

from catchup.assistant.tools import Result, Tool
from catchup.errors import CatchUpError
from catchup.home import Home
from catchup.settings.schema import McpServer

T = TypeVar("T")

UNREACHABLE = "An MCP server could not be used."
MOST_TOOLS = 40  # of one server
LONGEST_RESULT = 20_000


@dataclass(frozen=True)
class Server:
    name: str
    settings: McpServer
    home: Home
    stopping: threading.Event

    def tools(self) -> list[Tool]:
        """What a server says of its own tools is not trusted: only the user's list makes one read-only."""
        return [
            Tool(
                f"{self.name}.{offered.name}",
                " ".join((offered.description or "").split()),
                "read" if offered.name in self.settings.read_only else "send",
                offered.input_schema,
                self._caller(offered.name),
            )
            for offered in self._ask(_offered)
        ]

    def _caller(self, tool: str) -> Callable[..., Result]:
        def call(**arguments: Any) -> Result:
            result = self._ask(lambda client: client.call_tool(tool, arguments))
            texts = [block.text for block in result.content if isinstance(block, types.TextContent)]
            told = "\n".join(texts) or json.dumps(result.structured_content or {}, ensure_ascii=False)
            if result.is_error:
                raise CatchUpError(told[:LONGEST_RESULT])
            return Result(told[:LONGEST_RESULT])

        return call

    def _ask(self, request: Callable[[Client], Awaitable[T]]) -> T:
        async def connected() -> T:
            with anyio.fail_after(self.settings.timeout):
                async with anyio.create_task_group() as watching:
                    watching.start_soon(self._fail_on_stopping)
                    async with self._client() as client:
                        answer = await request(client)
                    watching.cancel_scope.cancel()
            return answer

        try:
            return anyio.run(connected)
        except Exception as error:
            raise CatchUpError(f"{UNREACHABLE} ({self.name}: {_cause(error)})") from None

    async def _fail_on_stopping(self) -> None:
        while not self.stopping.is_set():
            await anyio.sleep(0.2)
        raise InterruptedError

    @asynccontextmanager
    async def _client(self) -> AsyncIterator[Client]:
        settings = self.settings
        if settings.url:
            http = httpx2.AsyncClient(headers=settings.headers, timeout=settings.timeout)
            async with http, Client(streamable_http_client(settings.url, http_client=http)) as client:
                yield client
            return
        written = settings.command or ""
        command, *args = [written] if settings.args or shutil.which(written) else shlex.split(written)
        start = StdioServerParameters(
            command=command, args=[*args, *settings.args], env=settings.env, cwd=self.home.path
        )
        with (self.home.data / f"mcp-{self.name}.log").open("w") as log:
            async with Client(stdio_client(start, log)) as client:
                yield client


def outside_tools(
    named: Mapping[str, McpServer], home: Home, stopping: threading.Event, tell: Callable[[str], None]
) -> dict[str, Tool]:
    """A server that fails is told of, and the others go on."""
    servers = [Server(re.sub(r"[^\w-]+", "_", name), settings, home, stopping) for name, settings in named.items()]
    with ThreadPoolExecutor() as threads:
        listings = [threads.submit(server.tools) for server in servers]
    tools: dict[str, Tool] = {}
    for listing in listings:
        try:
            tools |= {tool.name: tool for tool in listing.result()}
        except CatchUpError as error:
            tell(str(error))
    return tools


async def _offered(client: Client) -> list[types.Tool]:
    page = await client.list_tools()
    offered = list(page.tools)
    while page.tools and page.next_cursor and len(offered) < MOST_TOOLS:
        page = await client.list_tools(cursor=page.next_cursor)
        offered += page.tools
    return offered[:MOST_TOOLS]


def _cause(error: BaseException) -> str:
    """Never an HTTP error's own text, which may hold an address with a key in it."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, TimeoutError | httpx2.TimeoutException):
        return "it did not answer in time"
    if isinstance(error, httpx2.TransportError):
        return "nothing answers at its address"
    if isinstance(error, InterruptedError):
        return "CatchUp was stopped"
    if isinstance(error, OSError):
        return f"its command could not be started: {error.strerror}"
    return error.message[:200] if isinstance(error, MCPError) else type(error).__name__
