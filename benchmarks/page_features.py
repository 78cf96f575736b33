"""Page features: their time beside TextBlob's own parser, and their agreement with graded texts."""

import argparse
import csv
import gzip
import random
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from textblob.en import parse

from app.tables.data_files import read_age_list
from evaluation.models.text import PageFeatures
from recommender.library import Library

ARTICLES = 100
LEVELS = ("ele", "int", "adv")
SHOWN = (
    *("sentence_words", "dale_chall", "density_adjectives", "mtld", "verb_ttr", "rare_lexical"),
    *("aoa_all", "words_per_t_unit", "dependent_clauses_per_t_unit", "connectives_per_sentence"),
)


def seconds(function: Callable[..., object], *arguments: str) -> float:
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def report_speed(measure: PageFeatures, library: Library) -> None:
    measure("This loads the lexicons, which is not timed.")
    chosen = random.Random(0).sample(range(len(library)), min(ARTICLES, len(library)))
    pages = [(library.prose(article), library.article(article).html) for article in chosen]
    ours = [seconds(measure, *page) for page in pages]
    peer = sum(seconds(parse, prose) for prose, _ in pages)
    print(f"an article: median {np.median(ours) * 1000:.0f} ms, slowest {max(ours) * 1000:.0f} ms")
    print(f"  {sum(ours) / peer:.2f} × TextBlob's parse")
    long = " ".join(" ".join(prose for prose, _ in pages).split()[:20_000])
    taken = seconds(measure, long)
    print(f"20,000 words: {taken * 1000:.0f} ms, {taken / seconds(parse, long):.2f} × TextBlob")


def rows(path: Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def report_flesch(measure: PageFeatures, excerpts: list[dict[str, str]]) -> None:
    ours = np.array([measure(row["text"])["flesch_ease"] for row in excerpts])
    theirs = np.array([float(row["flesch_reading_ease"]) for row in excerpts])
    agreement, gap = np.corrcoef(ours, theirs)[0, 1], np.median(abs(ours - theirs))
    print(f"Flesch on {len(excerpts)} excerpts: r = {agreement:.3f}, median difference {gap:.1f}")


def report_levels(measure: PageFeatures, texts: list[dict[str, str]]) -> None:
    # The intermediate texts have lost their apostrophes, so all are read without.
    bare = str.maketrans("", "", "'’")
    pages = {(row["article"], row["level"]): measure(row["text"].translate(bare)) for row in texts}
    articles = {article for article, _ in pages}
    for name in SHOWN:
        values = np.array([[pages[a, level][name] for level in LEVELS] for a in articles])
        rising = np.mean(values[:, -1] > values[:, 0])
        print(f"{name}: means {values.mean(axis=0).round(3)}, advanced higher in {rising:.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_dir", type=Path, help="holds a library of the schools dump")
    parser.add_argument("learners", type=Path, help="holds the corpora and Kuperman's list")
    arguments = parser.parse_args()
    folder = arguments.learners
    measure = PageFeatures("en", read_age_list(folder / "aoa_kuperman" / "AoA_51715_words.csv"))
    report_speed(measure, Library.open(arguments.data_dir))
    report_flesch(measure, rows(folder / "clear_corpus" / "excerpts.csv.gz")[::5])
    report_levels(measure, rows(folder / "onestopenglish" / "texts.csv.gz"))


if __name__ == "__main__":
    main()
