"""The MCP gateway: tools, paths, fences, writes and the command line. It parses no document."""
