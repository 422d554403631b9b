"""One request through the official SDK. Nothing outlives it, so any web process can take the next one."""

import json
from asyncio import Queue
from typing import Any

from asgiref.sync import async_to_sync, sync_to_async
from django.http import HttpRequest, HttpResponse
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from config.api.errors import explained
from config.mcp.tools import INSTRUCTIONS, Tool, tool_call, tools_for
from core.credentials.models import Token


def exchange(request: HttpRequest, token: Token) -> HttpResponse:
    """Hands the request to the SDK's ASGI application, and gathers its reply."""
    headers = [(name.lower().encode(), value.encode("latin-1", "replace")) for name, value in request.headers.items()]
    scope = {"type": "http", "method": request.method, "path": request.path, "query_string": b"", "headers": headers}
    unread: Queue[dict[str, Any]] = Queue()  # It never says that the client has gone, which would cancel the call.
    unread.put_nowait({"type": "http.request", "body": request.body})
    response = HttpResponse()

    async def send(message: Any) -> None:
        response.status_code = message.get("status", response.status_code)
        for name, value in message.get("headers", []):
            response[name.decode()] = value.decode()
        response.write(message.get("body", b""))

    async def serve() -> None:
        manager = StreamableHTTPSessionManager(_server(token), json_response=True, stateless=True)
        async with manager.run():
            await manager.handle_request(scope, unread.get, send)

    async_to_sync(serve)()
    return response


def _server(token: Token) -> Server[Any]:
    async def list_tools(context: Any, parameters: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_described(name, tool) for name, tool in tools_for(token).items()])

    async def call_tool(context: Any, parameters: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            result = await sync_to_async(tool_call)(token, parameters.name, parameters.arguments or {})
        except Exception as error:  # As a result, which the model reads and can act on.
            return types.CallToolResult(content=[types.TextContent(text=explained(error)[0])], is_error=True)
        text = json.dumps(result, ensure_ascii=False)
        return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=result)

    return Server(
        "handover",
        title="Handover",
        version="1",
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def _described(name: str, tool: Tool) -> types.Tool:
    hints = types.ToolAnnotations(read_only_hint=not tool.writes, destructive_hint=False, open_world_hint=False)
    schema = tool.arguments.model_json_schema()
    return types.Tool(name=name, description=schema.pop("description"), input_schema=schema, annotations=hints)
