"""What a long-running server does before and after `create_app`, under any WSGI server."""

import gc
import sys

from flask import Flask
from threadpoolctl import threadpool_limits

from app.accounts.store import setup_token
from app.books.catalogue import books_in
from app.books.identity import wiki_of_book
from app.box.memory import preload, prepare_to_fork
from app.core.database import Database, if_possible
from app.core.jobs import JobQueue
from app.core.settings import Settings
from app.estimates.retraining import Retraining
from app.translations.catalogues import language_for
from recommender.young.model import searches_like_a_child


def prepare_process(settings: Settings) -> None:
    # A page's matrices are tiny: more threads would only spin on the other workers' cores.
    threadpool_limits(1)
    # Otherwise each worker would load its own copy of these, while a reader waited.
    preload()
    languages = [wiki.language for wiki in map(wiki_of_book, books_in(settings.data_dir)) if wiki]
    language_for(*languages[:1])
    if any(language.split("-")[0] == "en" for language in languages):
        searches_like_a_child(["why is the sky blue"])
    # A page makes thousands of objects, and frees nearly all without the collector.
    gc.set_threshold(10_000)


def begin_serving(app: Flask, address: str) -> None:
    """Watch for new libraries and results, upgrade old libraries, and print any set-up link."""
    prepare_to_fork(app)
    registry = app.extensions["registry"]
    registry.keep_fresh()
    database: Database = app.extensions["wikitrail"].database
    app.extensions["upkeep"].chores.append(Retraining(database).do_round)
    if not registry.listed():
        sys.stderr.write(
            "There is no book yet. Add one with `wikitrail books add FILE`, "
            "or as a teacher on the page called This box.\n"
        )
    for book in registry.books().values():
        if book.library.is_outdated:
            sys.stderr.write(
                f"The library of {book.title} is being upgraded, and can be read meanwhile.\n"
            )
            with if_possible():
                JobQueue(database).submit("upgrade", book=book.id)
    token = setup_token(database)
    # A server may fork next, and its workers must not inherit a connection.
    database.disconnect()
    gc.collect()
    # The collector then leaves all that is loaded shared between forks.
    gc.freeze()
    if token:
        # One write, so that the lines of several workers do not mix.
        sys.stderr.write(
            f"Make the first teacher's account at {address}/teacher/setup?token={token}\n"
        )
        sys.stderr.flush()
