"""The whole build, from source files to a published library."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, replace
from pathlib import Path

from indexer.runtime.checkpoints import Checkpoints, is_intact, open_database, run_script
from indexer.runtime.cluster import cluster_workers
from indexer.runtime.fingerprint import fingerprint_of
from indexer.runtime.room import check_room_for_staged
from indexer.runtime.workers import Report, Workers, local_workers, unreported
from indexer.runtime.workspace import BuildError, Workspace, publish, workspace_in
from indexer.sources import open_sources
from indexer.sources.stored import StoredLibrary
from indexer.stages.articles import ArticleWriter, plain_text_pages, read_term_counts
from indexer.stages.lsa import write_lsa
from indexer.stages.near_duplicates import write_near_duplicates
from indexer.stages.neighbours import write_neighbours
from indexer.stages.search_tables import write_search_tables
from indexer.stages.staged_wiki import StagedWiki
from indexer.stages.staging import stage
from indexer.stages.subjects import write_subjects
from indexer.stages.terms import write_term_vectors
from indexer.stages.topics import write_thesauri, write_topic_index
from indexer.stages.votes import write_votes
from recommender.library import layout
from recommender.library.arrays import map_array
from recommender.library.integrity import checksums
from recommender.library.media import attach_archives, inherit_archives

# The last stage to be reported, while the old library is still in place.
PUBLISHING = "Publishing"
# Smaller sources may not have a task for each worker.
_BYTES_FOR_EVERY_WORKER = 5_000_000


@dataclass(frozen=True)
class BuildSummary:
    articles: int
    redirects: int
    subjects: int
    plain_text_pages: int
    skipped_pages: int


def build_library(
    paths: Sequence[Path],
    data_dir: Path,
    *,
    workers: int = 1,
    scheduler: str | None = None,
    allow_truncated: bool = False,
    show_progress: bool = False,
    report: Report = unreported,
) -> BuildSummary:
    """Index the sources as one wiki. Until the last step, the published library is untouched."""
    sources = open_sources(paths)
    files = [source.path for source in sources]
    is_large = sum(source.size for source in sources) >= _BYTES_FOR_EVERY_WORKER
    helpers: AbstractContextManager[Workers] = (
        local_workers(workers, show_progress, is_large)
        if scheduler is None
        else cluster_workers(scheduler, files, data_dir, show_progress)
    )
    with (
        helpers as started,
        workspace_in(data_dir, fingerprint_of(files, allow_truncated)) as workspace,
    ):
        pool = replace(started, report=report)
        _take_up_earlier_work(workspace, pool)
        report("Reading", 0, 1)
        skipped = stage(sources, workspace, pool, allow_truncated)
        with closing(StagedWiki(workspace.staged_pages, sources[0].site)) as wiki:
            if not (batches := wiki.batches()):
                raise BuildError(f"There are no articles in {', '.join(map(str, paths))}.")
            check_room_for_staged(workspace, batches[-1].end)
            articles, names, subjects = _write_library(wiki, workspace, pool)
            attach_archives(workspace.library, wiki.archives())
        for source in sources:
            if isinstance(source, StoredLibrary):
                inherit_archives(workspace.library, source.path.parent)
        plain = plain_text_pages(workspace)
        report(PUBLISHING, 0, 1)
        publish(workspace, data_dir)
    return BuildSummary(articles, names - articles, subjects, plain, skipped)


def _take_up_earlier_work(workspace: Workspace, workers: Workers) -> None:
    earlier = workspace.all_builds()
    if workspace.root in earlier and is_intact(workspace):
        workers.say("Resuming an interrupted build from its finished parts.")
        return
    if workspace.root in earlier:
        workers.say("Starting afresh: the interrupted build left no whole parts.")
    elif earlier:
        workers.say("Starting afresh: the interrupted build had other sources, options or code.")
    workspace.start_afresh()


def _write_library(wiki: StagedWiki, workspace: Workspace, workers: Workers) -> tuple[int, ...]:
    """Returns the numbers of articles, names and subjects."""
    folder = workspace.library
    with open_database(folder / layout.DATABASE, layout.SCHEMA) as database:
        checkpoints = Checkpoints(workspace, database)
        stages = _stages(wiki, workspace, database, checkpoints, workers)
        names, finished = list(stages), checkpoints.finished_stages
        if finished:
            workers.say(f"Already finished: {', '.join(names[:finished])}.")
        for name in names[finished:]:
            workers.report(name, 0, 1)
            stages[name]()
            checkpoints.finish_stage()
        articles, *others = (
            database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
            for table in ("articles", "names", "subjects")
        )
    mean_length = float(map_array(folder, "lengths").mean())
    terms, files = _term_count(folder), checksums(folder)
    layout.Manifest(wiki.site, articles, terms, mean_length, files=files).save(folder)
    return articles, *others


def _stages(
    wiki: StagedWiki,
    workspace: Workspace,
    database: sqlite3.Connection,
    checkpoints: Checkpoints,
    workers: Workers,
) -> dict[str, Callable[[], None]]:
    """Any stage may be the first that a process runs, so they share nothing but what is on disk.

    None may commit the database, or change or remove a file that an earlier one wrote.
    """
    folder = workspace.library
    counts = read_term_counts(workspace, wiki.batches())
    keeping = replace(workers, kept_results=workspace.parts)
    return {
        "Rendering": lambda: ArticleWriter(wiki, workspace, database, checkpoints, workers).write(),
        "Key terms": lambda: write_term_vectors(counts, workspace),
        "LSA": lambda: write_lsa(counts, folder),
        "Corpora": lambda: write_subjects(database, folder),
        "Thesauri": lambda: write_thesauri(workspace, _term_count(folder), keeping),
        "Topic index": lambda: write_topic_index(workspace, _term_count(folder), keeping),
        "Near duplicates": lambda: write_near_duplicates(database, workspace, _term_count(folder)),
        "Neighbours": lambda: write_neighbours(workspace, _term_count(folder), keeping),
        "Votes": lambda: write_votes(database, workspace, keeping),
        "Search": lambda: write_search_tables(database, folder, wiki.site.language),
        "Table indexes": lambda: run_script(database, layout.INDEXES),
    }


def _term_count(folder: Path) -> int:
    return len(map_array(folder, "idf"))
