"""The tools as an MCP server."""

import base64
from typing import Any

import mcp_types as types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from docrelay import __version__
from docrelay_gateway.calls.dispatch import Dispatcher, Failure
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import Effect, Tool
from docrelay_gateway.serving import clients
from docrelay_runtime.observability import logs

# Where the HTTP guard leaves the name of whoever made a request, and the URL by which they reach the gateway.
CALLER_KEY = "docrelay.caller"
ADDRESS_KEY = "docrelay.address"


def build(dispatcher: Dispatcher, instructions: str, reply_form: str = "auto") -> Server[Any]:
    async def list_tools(_context: ServerRequestContext[Any], _params: object) -> types.ListToolsResult:
        read_only = dispatcher.environment.fence.read_only
        return types.ListToolsResult(tools=[_describe(tool, read_only) for tool in dispatcher.tools.values()])

    async def call_tool(context: ServerRequestContext[Any], call: types.CallToolRequestParams) -> types.CallToolResult:
        scope = context.request.scope if context.request else {}
        logs.caller.set(scope.get(CALLER_KEY))
        notify = context.session.report_progress
        outcome = await dispatcher.call(call.name, call.arguments or {}, notify, scope.get(ADDRESS_KEY, ""))
        if isinstance(outcome, Failure):
            return types.CallToolResult(content=[types.TextContent(type="text", text=outcome.text)], is_error=True)
        client = clients.named(_client_name(context))
        structured = outcome.data if client.gets_structured(reply_form) else None
        return types.CallToolResult(content=_blocks(outcome, client), structured_content=structured)

    return Server(
        "docrelay",
        version=__version__,
        title="Docrelay",
        instructions=instructions,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def _client_name(context: ServerRequestContext[Any]) -> str:
    """Before protocol 2026-07-28 a client names itself only in initialize, which a stateless server does not recall."""
    if params := context.session.client_params:
        return params.client_info.name
    user_agent: str = context.request.headers.get("user-agent", "") if context.request else ""
    return user_agent


def _blocks(reply: Reply, client: clients.Client) -> list[types.ContentBlock]:
    blocks: list[types.ContentBlock] = []
    if reply.picture:
        data = base64.b64encode(reply.picture.content).decode()
        blocks.append(types.ImageContent(type="image", data=data, mime_type=reply.picture.media_type))
    if caution := client.caution(reply):
        blocks.append(types.TextContent(type="text", text=caution))
    return [*blocks, types.TextContent(type="text", text=reply.text)]


def _describe(tool: Tool, writes_nothing: bool = False) -> types.Tool:
    read_only, destructive, idempotent = (Effect.READS if writes_nothing else tool.effect).value
    return types.Tool(
        name=tool.name,
        title=tool.title,
        description=tool.full_description,
        input_schema=tool.input_schema,
        annotations=types.ToolAnnotations(
            read_only_hint=read_only, destructive_hint=destructive, idempotent_hint=idempotent, open_world_hint=False
        ),
    )


async def serve_stdio(server: Server[Any]) -> None:
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())
