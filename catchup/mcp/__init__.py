"""CatchUp as an MCP server."""
