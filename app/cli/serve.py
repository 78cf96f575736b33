"""`wikitrail serve` and `wikitrail demo`"""

import errno
import socket
from dataclasses import replace
from pathlib import Path

import click

from app.cli.options import data_option, host_option, port_option
from app.core.settings import Settings
from app.sample import SAMPLE_DUMP


@click.command()
@host_option
@port_option
@click.option(
    "--access-log",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Append requests to this file in combined log format, with pseudonyms for addresses.",
)
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    help="Processes to serve with; one for each core by default, up to four.",
)
@data_option()
def serve(
    host: str, port: int, access_log: Path | None, workers: int | None, data_dir: Path
) -> None:
    """Serve the books to readers."""
    with _listen(host, port) as listener:
        _run_server(listener, data_dir, access_log, workers)


@click.command()
@host_option
@port_option
@data_option(default=Path("wikitrail-demo"))
def demo(host: str, port: int, data_dir: Path) -> None:
    """Index and serve a small, model-written sample encyclopedia, with simulated classes."""
    from app.books.catalogue import books_in, open_library
    from indexer.build import build_library
    from indexer.sources import open_source

    with _listen(host, port) as listener:
        if not books_in(data_dir):
            build_library([SAMPLE_DUMP], data_dir, show_progress=True)
        elif (name := open_library(data_dir).site.name) != open_source(SAMPLE_DUMP).site.name:
            raise click.ClickException(
                f"{data_dir} already holds {name}. Serve it with `wikitrail serve`, "
                "or give the demo a folder of its own with --data."
            )
        _offer_example(listener, data_dir)
        _run_server(listener, data_dir)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is already in use. Choose another with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise click.ClickException(message) from error


def _local_address(listener: socket.socket) -> str:
    """The site's address for a browser on this machine."""
    host, port = listener.getsockname()[:2]
    name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}{Settings.from_environment().url_prefix}"


def _run_server(
    listener: socket.socket,
    data_dir: Path,
    access_log: Path | None = None,
    worker_count: int | None = None,
) -> None:
    from app import server
    from app.box.site import begin_serving, prepare_process
    from app.factory import create_app

    if worker_count not in (None, 1) and not server.CAN_FORK:
        raise click.ClickException("This system can run only one worker. Leave out --workers.")
    settings = Settings.from_environment()
    settings = replace(settings, data_dir=data_dir, access_log=access_log or settings.access_log)
    prepare_process(settings)
    application = create_app(settings)
    click.echo(f"Wikitrail is at {_local_address(listener)}/  (Ctrl+C stops it)", err=True)
    begin_serving(application, _local_address(listener))
    server.run(listener, application, worker_count or server.default_workers())


def _offer_example(listener: socket.socket, data_dir: Path) -> None:
    from app.accounts.store import reset
    from app.classes.cards import picture_names
    from app.core.database import Database
    from app.sample.example import add_example, unclaimed_owner
    from app.sample.project import card_to_try
    from app.sample.term import add_term

    if teacher := add_example(data_dir, with_project=True):
        add_term(data_dir, teacher)
    database = Database(data_dir)
    if owner := unclaimed_owner(database):
        click.echo(
            f"To see a simulated project and study as their teacher, {owner.name!r}, "
            "choose a password at this one-time link:\n"
            f"{_local_address(listener)}/teacher/setup?token={reset(database, owner)}",
            err=True,
        )
    if card := card_to_try(database):
        pictures = ", ".join(picture_names()[digit] for digit in card.password)
        click.echo(
            f"To be the simulated pupil {card.pupil.name}, type {card.number} and tap {pictures} "
            f"at:\n{_local_address(listener)}/join/card",
            err=True,
        )
    # The server forks next, and its workers must not inherit a connection.
    database.disconnect()
