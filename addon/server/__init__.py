"""The MCP server in this window."""
