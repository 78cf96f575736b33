"""Runs the stages' tasks on a Dask cluster whose machines share the sources and the data folder.

A task only reads files and returns its result, so Dask may run it twice when a worker is lost.
Only the client's documented, blocking methods are used. Those that may never return get a thread.
"""

import logging
import os
import re
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from indexer.runtime.fingerprint import code_version
from indexer.runtime.workers import Workers
from indexer.runtime.workspace import BuildError, BuildStoppedError
from indexer.sources.files import SourceError
from recommender.errors import install_command
from recommender.library import layout

_CONNECT_SECONDS = 10.0
_FIRST_WORKER_SECONDS = 15.0
# Long enough for a lost worker to be restarted.
_NO_WORKER_SECONDS = 60.0
_NO_ANSWER_SECONDS = 120.0
_POLL_SECONDS = 1.0
_SHARING = "The sources and the data folder must be shared, at the same paths on every machine."
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\da-fA-F:]+\]):\d{1,5}")


@contextmanager
def cluster_workers(
    address: str, sources: Sequence[Path], data_dir: Path, show_progress: bool
) -> Iterator[Workers]:
    with _connect(address) as client:
        try:
            client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
        except TimeoutError:
            raise BuildError(
                f"The Dask scheduler at {address} has no workers. "
                f"Start some with `dask worker {address}`."
            ) from None
        _check_workers(client, sources, data_dir)
        yield Workers(_Cluster(client, address), sum(client.nthreads().values()), show_progress)


def _connect(address: str) -> Any:
    if not _ADDRESS.fullmatch(address):
        raise BuildError(f"'{address}' is not a scheduler's address, such as tcp://HOST:8786.")
    try:
        from distributed import Client
    except ImportError:
        raise BuildError(
            f"--scheduler needs the cluster extra: {install_command('cluster')}"
        ) from None
    # Dask logs a traceback for each of the faults that are reported here in one line.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        connect = partial(Client, address, timeout=_CONNECT_SECONDS, set_as_default=False)
        # Its own timeout does not cover a port that listens but says nothing.
        return _in_thread(connect).result(_CONNECT_SECONDS)
    except Exception as error:  # Whatever else listens there may answer anything.
        raise BuildError(
            f"No Dask scheduler answers at {address}. Give the address that `dask scheduler` "
            "printed after 'Scheduler at'."
        ) from error


def _in_thread(call: Callable[[], Any]) -> Future[Any]:
    """Unlike a pool's thread, this one does not keep the program from ending."""
    outcome: Future[Any] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome


def _check_workers(client: Any, sources: Sequence[Path], data_dir: Path) -> None:
    libraries = layout.libraries_folder(data_dir).resolve()
    libraries.mkdir(parents=True, exist_ok=True)
    # A new file tells a shared folder from one that merely has the same path.
    with NamedTemporaryFile(dir=libraries, prefix=".shared-") as token:
        Path(token.name).chmod(0o644)  # The workers may run as another user.
        files = [Path(token.name), *(path.resolve() for path in sources)]
        sizes = {path: _size(path) for path in files}
        try:
            answers = client.run(_inspect, sizes, on_error="return")
        except ImportError as error:
            answers = {"of this cluster": error}
    for worker, answer in answers.items():
        if isinstance(answer, OSError):  # It has just gone, and will be given no task.
            continue
        if isinstance(answer, Exception) or answer[0] != code_version():
            raise BuildError(
                f"The Dask worker {worker} does not have this version of Wikitrail and its "
                "libraries. Install the same on every machine, and restart the workers."
            )
        if unseen := answer[1]:
            raise BuildError(
                f"The Dask worker {worker} cannot read "
                f"{libraries.parent if unseen[0] == files[0] else unseen[0]}. {_SHARING}"
            )


def _inspect(sizes: dict[Path, int | None]) -> tuple[str, list[Path]]:
    """On a worker: its code's version, and the files that it does not see as the caller does."""
    return code_version(), [path for path, size in sizes.items() if _size(path) != size]


def _size(path: Path) -> int | None:
    try:
        with path.open("rb") as file:
            return file.seek(0, os.SEEK_END)
    except OSError:
        return None


@dataclass(frozen=True)
class _Cluster:
    client: Any
    address: str

    def submit(self, work: Callable[[Any], Any], task: Any, /) -> "_Pending":
        with self.faults_explained():
            # Wrapped, so that Dask does not look inside the task for tasks of its own.
            return _Pending(self, self.client.submit(_Call(work, task), pure=False))

    @contextmanager
    def faults_explained(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise BuildStoppedError(
                "One task stopped several Dask workers in turn, probably for lack of memory. "
                "Give each worker more."
            ) from None
        except Exception as error:
            if isinstance(error, CancelledError | TimeoutError) or not self._answers():
                raise BuildStoppedError(f"The Dask scheduler at {self.address} was lost.") from None
            # A worker that joins late has not been checked.
            if isinstance(error, SourceError | OSError | sqlite3.OperationalError):
                cause = str(error).rstrip(".")
                raise BuildStoppedError(f"A Dask worker failed ({cause}). {_SHARING}") from error
            raise

    def regains_a_worker(self) -> bool:
        """At once, if it has one that is running."""
        waiting = _in_thread(partial(self.client.wait_for_workers, 1, _NO_WORKER_SECONDS))
        if isinstance(waiting.exception(_NO_ANSWER_SECONDS), TimeoutError):
            return False
        waiting.result()
        return True

    def _answers(self) -> bool:
        asking = _in_thread(self.client.nthreads)
        return bool(wait([asking], _CONNECT_SECONDS).done) and not asking.exception()


@dataclass(frozen=True)
class _Call:
    work: Callable[[Any], Any]
    task: Any

    def __call__(self) -> Any:
        return self.work(self.task)


@dataclass(frozen=True)
class _Pending:
    cluster: _Cluster
    future: Any

    def result(self) -> Any:
        """Dask alone would wait for ever on a cluster that has lost its last worker."""
        with self.cluster.faults_explained():
            fetching = _in_thread(self.future.result)
            while not wait([fetching], _POLL_SECONDS).done:
                if not self.cluster.regains_a_worker() and not fetching.done():
                    raise BuildStoppedError(
                        f"The Dask scheduler at {self.cluster.address} has no workers left, "
                        "or only ones that have paused for lack of memory."
                    )
            return fetching.result()
