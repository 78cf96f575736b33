"""`wikitrail index`"""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from app.cli.options import data_option
from recommender.errors import WikitrailError

if TYPE_CHECKING:
    from app.books.catalogue import Book
    from indexer.build import BuildSummary


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1)
@click.option(
    "--upgrade",
    is_flag=True,
    help="Instead of reading sources, rebuild an older version's library from its own contents.",
)
@click.option(
    "--workers",
    type=click.IntRange(min=1),
    default=os.cpu_count() or 1,
    show_default="one for each core",
    help="How many processes to use.",
)
@click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Use the workers of this Dask scheduler. They must share the sources and the data folder.",
)
@click.option(
    "--allow-truncated", is_flag=True, help="Index the whole articles of a dump that ends early."
)
@data_option()
def index(
    sources: tuple[str, ...],
    upgrade: bool,
    workers: int,
    scheduler: str | None,
    allow_truncated: bool,
    data_dir: Path,
) -> None:
    """Add or update books from ZIM archives, XML dumps or Enterprise HTML: files or URLs.

    Each wiki is a book. This waits until their libraries are built.
    """
    if upgrade == bool(sources):
        raise click.UsageError("Give either a SOURCE or --upgrade.")
    options = {"workers": workers, "scheduler": scheduler, "show_progress": True}
    try:
        if upgrade:
            _upgrade(data_dir, **options)
        else:
            _build(data_dir, sources, allow_truncated=allow_truncated, **options)
    except KeyboardInterrupt:
        click.echo("\nRun the same command again to resume.", err=True, nl=False)
        raise


def _build(data_dir: Path, sources: tuple[str, ...], **options: Any) -> None:
    from app.books.catalogue import books_in
    from app.books.managing import discard, enter_book
    from app.box.building import build_book, by_wiki
    from indexer.runtime.workers import Workers
    from indexer.runtime.workspace import unfinished_builds
    from indexer.sources.download import local_path
    from recommender.library import layout

    paths = [local_path(source, data_dir, Workers(show_progress=True)) for source in sources]
    for wiki, files in by_wiki(paths):
        before = {book.id: book.description() for book in books_in(data_dir)}
        book = enter_book(data_dir, files, wiki, copying=False)
        try:
            summary = build_book(data_dir, book, files, **options)
        except WikitrailError:
            # Files that proved unusable leave no trace, but an interrupted build keeps its place.
            if not unfinished_builds(layout.libraries_folder(book.folder)).exists():
                if (old := before.get(book.id)) is None:
                    discard(book)
                else:
                    book.describe(sources=old.get("sources"), archive=old.get("archive"))
            raise
        _summarise(summary, book)
        verb = "Updated" if book.id in before else "Added"
        click.echo(f"{verb} the book {book.id}: {wiki.title}.")


def _upgrade(data_dir: Path, **options: Any) -> None:
    from app.books.catalogue import books_in, find_book, open_library
    from app.books.managing import stop_work
    from app.box.building import upgrade_book

    built = [book for book in books_in(data_dir) if book.has_library]
    for book in built or [find_book(data_dir)]:
        if open_library(data_dir, book.id if built else None).is_outdated:
            stop_work(data_dir, book.id)
        if summary := upgrade_book(data_dir, book, **options):
            _summarise(summary, book)
        else:
            click.echo(f"The library in {book.folder} is already up to date.")


def _summarise(summary: "BuildSummary", book: "Book") -> None:
    click.echo(
        f"Indexed {_counted(summary.articles, 'article')} "
        f"and {_counted(summary.redirects, 'redirect')} "
        f"in {_counted(summary.subjects, 'subject')}, into {book.folder}."
    )
    for what, count in (
        ("Shown as plain text, their markup being unusable", summary.plain_text_pages),
        ("Skipped, being unreadable", summary.skipped_pages),
    ):
        if count:
            click.echo(f"{what}: {count:,}")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
