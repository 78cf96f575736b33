"""Builds in small parts, builds in a process of their own, and what a build published."""

import bz2
import json
import multiprocessing
import re
import sqlite3
from contextlib import closing
from hashlib import sha256

from indexer.runtime import checkpoints, workers
from indexer.sources import multistream
from indexer.stages import staged_wiki
from recommender.library import Library


def use_small_parts(set_attribute=setattr):
    """Gives the sample encyclopedia several parts in each long stage, and keeps every one."""
    set_attribute(multistream, "_PART_BYTES", 12_000)
    set_attribute(staged_wiki, "_BATCH_ARTICLES", 9)
    set_attribute(workers, "_ARTICLES_PER_TASK", 30)
    set_attribute(workers, "SECONDS_BEFORE_KEEPING", 0)
    set_attribute(checkpoints, "SECONDS_APART", 0)
    set_attribute(checkpoints, "_SHARE_OF_TIME", float("inf"))


def as_multistream(xml, pages_per_stream=5):
    """Packed as Wikimedia does: a stream for the header, each run of pages, and the footer."""
    header, *pages, footer = re.split(b"(?=<page>|</mediawiki>)", xml)
    runs = (pages[at : at + pages_per_stream] for at in range(0, len(pages), pages_per_stream))
    return b"".join(map(bz2.compress, [header, *map(b"".join, runs), footer]))


def content_of(data_dir):
    """A digest of each file of the published library; for the database, of its schema and rows."""
    digests = {}
    for path in Library.open(data_dir).folder.iterdir():
        content = path.read_bytes()
        if path.suffix == ".sqlite":
            with closing(sqlite3.connect(path)) as database:
                assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                content = "".join(database.iterdump()).encode()
        if path.name == "manifest.json":
            # The same rows need not be the same bytes, so the checksums may differ.
            content = json.dumps(json.loads(content) | {"files": None}).encode()
        digests[path.name] = sha256(content).hexdigest()
    return digests


def start_process(function, *arguments):
    context = multiprocessing.get_context("forkserver")
    # Loaded once for all such processes, as that takes longer than a small build.
    context.set_forkserver_preload(["indexer.build", "sklearn.cluster", "pytest"])
    process = context.Process(target=function, args=arguments)
    process.start()
    return process


def exit_code_of(function, *arguments):
    process = start_process(function, *arguments)
    process.join()
    return process.exitcode
