"""A worker that has grown large gives way to a fresh one, without any reader noticing.

Python copies a page that it shares with the other workers whenever it uses an object on it, and
never shares it again. Only a new fork gets that memory back.
"""

import asyncio
import re
from pathlib import Path

import uvicorn

from app.server.gateway import Gateway

# For up to four workers together, besides what they share.
_WORKERS_BYTES = 160 * 10**6
_USUAL_WORKERS = 4
# So that a worker which needs more than its share from the start is not forever being replaced.
_SHORTEST_LIFE_SECONDS = 5
_LOOK_SECONDS = 0.5
_DRAINING_SECONDS = 0.05


def share_of(workers: int) -> float:
    return _WORKERS_BYTES / min(workers, _USUAL_WORKERS)


async def retire_above(most_bytes: float, server: uvicorn.Server, gateway: Gateway) -> None:
    state, judged = server.server_state, 0
    await asyncio.sleep(_SHORTEST_LIFE_SECONDS)
    # An idle worker does not grow, and looking takes a few milliseconds.
    while state.total_requests == judged or own_bytes() <= most_bytes:
        judged = state.total_requests
        await asyncio.sleep(_LOOK_SECONDS)
    # Closing a connection unannounced could cross with its next request.
    gateway.keeps_alive = False
    while state.connections or state.tasks:
        await asyncio.sleep(_DRAINING_SECONDS)
    for listening in server.servers:
        listening.close()
    # For a connection that was being accepted at that moment.
    await asyncio.sleep(_DRAINING_SECONDS)
    server.should_exit = True


def own_bytes() -> int:
    """This process's memory, without mapped files and shared pages. Only Linux tells."""
    report = Path("/proc/self/smaps_rollup")
    found = re.search(r"Private_Dirty: +(\d+) kB", report.read_text() if report.exists() else "")
    return 1024 * int(found[1]) if found else 0
