from docrelay_gateway.tool import Tool

TOOLS: list[Tool] = []
