"""`wikitrail books`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from app.cli.options import data_option

if TYPE_CHECKING:
    from app.books.catalogue import Book
    from app.core.jobs import Job


@click.group(invoke_without_command=True)
@data_option()
@click.pass_context
def books(context: click.Context, data_dir: Path) -> None:
    """List, add and remove books. Each wiki is a book."""
    if context.invoked_subcommand is None:
        context.invoke(list_books, data_dir=data_dir)


@books.command("list")
@data_option()
def list_books(data_dir: Path) -> None:
    """Show each book's id, title, language, articles and state, the main book first."""
    from app.books.catalogue import books_in
    from app.books.identity import Wiki, wiki_of_book
    from app.books.managing import work_on
    from app.core.database import Database
    from app.core.store_files import FILE_NAME

    data_dir = _chosen(data_dir)
    database = Database(data_dir) if (data_dir / FILE_NAME).exists() else None
    if not (found := books_in(data_dir)):
        click.echo(f"{data_dir} has no books. Add one with `wikitrail books add FILE`.", err=True)
    for book in found:
        wiki = wiki_of_book(book) or Wiki("")
        articles, state = _contents(book)
        work = _work(work_on(database, book.id) if database else None, book)
        title = " ".join(wiki.title.split())
        click.echo("\t".join((book.id, title, wiki.language, articles, state + work)))


@books.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@data_option()
def add(sources: tuple[str, ...], data_dir: Path) -> None:
    """Add books, or newer editions of them, and build their libraries in the background."""
    from app.books.managing import add_book, work_on
    from app.box.building import by_wiki
    from app.core.database import Database
    from indexer.runtime.workers import Workers
    from indexer.sources.download import local_path

    data_dir = _chosen(data_dir)
    paths = [local_path(source, data_dir, Workers(show_progress=True)) for source in sources]
    for wiki, files in by_wiki(paths):
        book = add_book(data_dir, files, wiki)
        if book.has_library:
            news = "is being updated. Its present edition can be read meanwhile"
        elif "archive" in book.description():
            news = "can be read now. Suggestions begin once its library is built"
        else:
            news = "can be read once its library is built"
        click.echo(f"{wiki.title} (book {book.id}) {news}.")
        if (job := work_on(Database(data_dir), book.id)) and job.kind == "copy":
            click.echo(f"Leave {files[0]} where it is until it has been copied.", err=True)
    click.echo("`wikitrail books` shows the progress.", err=True)


@books.command()
@click.argument("book")
@data_option()
def cancel(book: str, data_dir: Path) -> None:
    """Stop building a book's library. Adding its file again resumes."""
    from app.books.catalogue import find_book
    from app.books.managing import stop_work

    data_dir = _chosen(data_dir)
    stop_work(data_dir, find_book(data_dir, book).id)
    click.echo(f"The book {book} is no longer being built.")


@books.command()
@click.argument("book")
@data_option()
def remove(book: str, data_dir: Path) -> None:
    """Delete a book's files. What pupils did with it stays in the records."""
    from app.books.managing import remove_book

    remove_book(_chosen(data_dir), book)
    click.echo(f"Removed the book {book}.")


def _chosen(data_dir: Path) -> Path:
    """--data may stand before the subcommand or after it."""
    context = click.get_current_context()
    if context.parent and context.get_parameter_source("data_dir") != ParameterSource.COMMANDLINE:
        return Path(context.parent.params["data_dir"])
    return data_dir


def _contents(book: "Book") -> tuple[str, str]:
    """Its number of articles, and how far it can be used."""
    from app.books.identity import checked_archive
    from recommender.errors import WikitrailError
    from recommender.library import Library
    from recommender.library.media import article_count

    try:
        if book.has_library:
            return str(len(Library.open(book.folder))), "ready"
        if archive := book.description().get("archive"):
            articles = article_count(checked_archive(Path(archive)))
            return str(articles), "readable, no suggestions yet"
    except WikitrailError as error:
        return "0", str(error)
    return "0", "not readable yet"


def _work(job: "Job | None", book: "Book") -> str:
    from app.core.jobs import State
    from app.core.locks import is_locked
    from indexer.runtime.workspace import build_lock
    from recommender.library import layout

    if job and job.is_under_way:
        stage = job.code.replace("_", " ") or "waiting"
        done, total = job.details.get("done", 0), job.details.get("total", 0)
        return f"; building: {stage}" + (f" {done / total:.0%}" if total > 1 else "")
    if "sources" not in book.description():
        return ""
    lock = build_lock(layout.libraries_folder(book.folder))
    if lock.exists() and is_locked(lock):
        return "; being built by `wikitrail index`"
    if job and job.state is State.FAILED:
        return f"; the build failed: {job.failure}"
    return "; the build is unfinished: add its file again to resume"
