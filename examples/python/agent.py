"""Calls Saccade's MCP tools as an agent would, with the official client: agent.py SERVER CALLS.

SERVER is the path of `saccade`, or a URL that takes SACCADE_TOKEN. CALLS is JSON: [[TOOL, ARGUMENTS], ...].
"""

import asyncio
import json
import os
import sys
from typing import Any

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from mcp.types import ImageContent, TextContent


def connect(server: str) -> Client:
    if not server.startswith("http"):
        return Client(StdioServerParameters(command=server, args=["mcp"], env=dict(os.environ)))
    http = httpx2.AsyncClient(headers={"Authorization": f"Bearer {os.environ['SACCADE_TOKEN']}"}, timeout=300)
    return Client(streamable_http_client(server, http_client=http))


async def show_progress(progress: float, total: float | None, message: str | None) -> None:
    print(f"  progress: {message}")


async def main(server: str, calls: list[tuple[str, dict[str, Any]]]) -> int:
    async with connect(server) as client:
        for tool, arguments in calls:
            print(f"> {tool}")
            result = await client.call_tool(tool, arguments, progress_callback=show_progress)
            for block in result.content:
                if isinstance(block, TextContent):
                    print(block.text)
                elif isinstance(block, ImageContent):
                    print(f"[{block.mime_type}]")
            if result.is_error:
                return 1
    return 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main(sys.argv[1], json.loads(sys.argv[2]))) if len(sys.argv) == 3 else __doc__)
