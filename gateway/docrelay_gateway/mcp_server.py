"""The tools as an MCP server."""

import base64
from typing import Any

import mcp_types as types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from docrelay import __version__
from docrelay_gateway.dispatch import Dispatcher, Failure
from docrelay_gateway.tool import Tool
from docrelay_runtime import logs

# Where the HTTP guard leaves the name of whoever made a request.
CALLER_KEY = "docrelay.caller"


def build(dispatcher: Dispatcher, instructions: str) -> Server[Any]:
    async def list_tools(_context: ServerRequestContext[Any], _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_describe(tool) for tool in dispatcher.tools.values()])

    async def call_tool(context: ServerRequestContext[Any], call: types.CallToolRequestParams) -> types.CallToolResult:
        logs.caller.set(context.request.scope.get(CALLER_KEY) if context.request else None)
        outcome = await dispatcher.call(call.name, call.arguments or {}, context.session.report_progress)
        content: list[types.ContentBlock] = [types.TextContent(type="text", text=outcome.text)]
        if isinstance(outcome, Failure):
            return types.CallToolResult(content=content, is_error=True)
        if outcome.png:
            data = base64.b64encode(outcome.png).decode()
            content.insert(0, types.ImageContent(type="image", data=data, mime_type="image/png"))
        return types.CallToolResult(content=content, structured_content=outcome.data)

    return Server(
        "docrelay",
        version=__version__,
        title="Docrelay",
        instructions=instructions,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def _describe(tool: Tool) -> types.Tool:
    read_only, destructive, idempotent = tool.effect.value
    return types.Tool(
        name=tool.name,
        title=tool.title,
        description=tool.description,
        input_schema=tool.input_schema,
        annotations=types.ToolAnnotations(
            read_only_hint=read_only, destructive_hint=destructive, idempotent_hint=idempotent, open_world_hint=False
        ),
    )


async def serve_stdio(server: Server[Any]) -> None:
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())
