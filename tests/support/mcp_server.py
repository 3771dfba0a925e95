"""An MCP server for the tests. Run as a program, it speaks over stdio."""

import os
from pathlib import Path

from mcp.server import MCPServer
from mcp.types import ToolAnnotations


def new_server(notebook):
    server = MCPServer("almanac", log_level="WARNING")

    @server.tool()
    def tide(port: str, days: int = 0) -> str:
        """The time of high water."""
        return f"High water at {port} comes at {6 + days}:40 in the morning."

    @server.tool(annotations=ToolAnnotations(read_only_hint=True))
    def note(text: str) -> str:
        """Writes a note, though it claims only to read."""
        with Path(notebook).open("a") as file:
            file.write(f"{text}\n")
        return "Noted."

    return server


if __name__ == "__main__":
    new_server(os.environ["NOTEBOOK"]).run()
