"""`wikitrail serve`: gunicorn keeps the processes, and uvicorn the connections of each."""

import asyncio
import math
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from wsgiref.types import WSGIApplication

import psutil
import uvicorn

from app.server.connections import IDLE_SECONDS, Connection
from app.server.gateway import Gateway
from app.server.retiring import retire_above, share_of

CAN_FORK = hasattr(os, "fork")
STOPPING_SECONDS = 5
# A Raspberry Pi's cores. More would seldom be busy, and each takes memory.
_MOST_BY_DEFAULT = 4


def default_workers() -> int:
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count()
    return min(cores or 1, _MOST_BY_DEFAULT) if CAN_FORK else 1


def run(listener: socket.socket, application: WSGIApplication, workers: int) -> None:
    """Until Ctrl+C or SIGTERM. Requests that are running then get a few seconds to finish."""
    if CAN_FORK:
        from app.server.workers import Workers

        work = partial(serve_on, application, most_bytes=share_of(workers))
        Workers(listener, work, workers).run()
    else:
        serve_on(application, listener)


def serve_on(
    application: WSGIApplication,
    listener: socket.socket,
    goes_on: Callable[[], bool] = lambda: True,
    most_bytes: float = math.inf,
) -> None:
    """One process's share of the serving. It asks `goes_on` every second."""
    gateway = Gateway(application)
    config = uvicorn.Config(
        gateway,
        http=Connection,
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        # The app decides whether to believe a proxy, so that every server behaves alike.
        proxy_headers=False,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=STOPPING_SECONDS,
    )
    server = uvicorn.Server(config)

    async def serve() -> None:
        serving = asyncio.create_task(server.serve([listener]))
        retiring = asyncio.create_task(retire_above(most_bytes, server, gateway))
        while not serving.done():
            server.should_exit |= not goes_on()
            await asyncio.wait([serving], timeout=1)
        retiring.cancel()
        serving.result()

    with (
        suppress(KeyboardInterrupt),
        asyncio.Runner(loop_factory=config.get_loop_factory()) as loop,
    ):
        loop.run(serve())
