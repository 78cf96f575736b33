"""Where a library lives in the data folder, and what its files hold.

library/current        the name of the published version
library/<version>/     manifest.json, articles.sqlite and the `.npy` arrays
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

import zstandard

from recommender.errors import LibraryError
from recommender.library.records import Site

FORMAT_VERSION = 2
DATABASE = "articles.sqlite"
MANIFEST = "manifest.json"
# Higher levels save a few hundredths of the space, for several times the time.
_MARKUP_LEVEL, _PROSE_LEVEL = 6, 3

SCHEMA = """
CREATE TABLE articles (
    id INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    sort_key TEXT NOT NULL,
    summary TEXT NOT NULL,
    is_disambiguation INTEGER NOT NULL,
    subject INTEGER NOT NULL DEFAULT 0,
    prominence REAL NOT NULL DEFAULT 0,
    picture TEXT,
    fits_subject INTEGER NOT NULL DEFAULT 0
);
-- Apart from `articles`, so that lists of titles read few pages of the file.
CREATE TABLE texts (
    article INTEGER PRIMARY KEY,
    contents TEXT NOT NULL,
    html BLOB NOT NULL,
    prose BLOB NOT NULL
);
-- Every title that leads to an article: its own, and those of its redirects.
CREATE TABLE names (
    name TEXT PRIMARY KEY,
    folded TEXT NOT NULL,
    article INTEGER NOT NULL,
    section TEXT NOT NULL
) WITHOUT ROWID;
CREATE TABLE subjects (id INTEGER PRIMARY KEY, name TEXT NOT NULL, size INTEGER NOT NULL);
CREATE TABLE category_articles (
    category TEXT, article INTEGER, PRIMARY KEY (category, article)
) WITHOUT ROWID;
CREATE TABLE subcategories (parent TEXT, child TEXT, PRIMARY KEY (parent, child)) WITHOUT ROWID;
-- Every word of the prose with the term that it stems to, and the articles that use the word.
CREATE TABLE words (
    word TEXT PRIMARY KEY, term INTEGER NOT NULL, articles INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE terms (id INTEGER PRIMARY KEY, stem TEXT NOT NULL, commonest_word TEXT NOT NULL);
-- For search. `letters` is a name without case, accents, spaces or punctuation; `sound` is its key.
CREATE TABLE word_sounds (sound TEXT, word TEXT, PRIMARY KEY (sound, word)) WITHOUT ROWID;
CREATE TABLE name_sounds (
    sound TEXT, letters TEXT, name TEXT, article INTEGER, PRIMARY KEY (sound, letters, article)
) WITHOUT ROWID;
-- Link texts, with the number of articles that use them, and short forms such as "ww2".
CREATE TABLE aliases (
    letters TEXT, article INTEGER, uses INTEGER, PRIMARY KEY (letters, article)
) WITHOUT ROWID;
CREATE TABLE sound_letters (letter TEXT NOT NULL);
-- A name from its first word, or from one inside it. Tier 0 holds the most linked articles.
CREATE TABLE name_beginnings (
    tier INTEGER, letters TEXT, article INTEGER, is_inside INTEGER,
    PRIMARY KEY (tier, letters, article)
) WITHOUT ROWID;
"""

# Created last: building an index once is quicker than keeping it sorted row by row.
INDEXES = """
CREATE INDEX names_by_folded ON names (folded);
CREATE INDEX words_by_term ON words (term);
CREATE INDEX terms_by_stem ON terms (stem);
CREATE INDEX articles_by_title ON articles (subject, sort_key) WHERE NOT is_disambiguation;
CREATE INDEX articles_by_prominence ON articles (subject, prominence) WHERE NOT is_disambiguation;
"""


def pack(html: str, prose: str) -> tuple[bytes, bytes]:
    """The HTML is compressed against the prose, so the words that they share are stored once."""
    words = prose.encode()
    markup = zstandard.ZstdCompressor(_MARKUP_LEVEL, _as_dictionary(words))
    return markup.compress(html.encode()), zstandard.compress(words, _PROSE_LEVEL)


def unpack_html(html: bytes, prose: bytes) -> str:
    words = _as_dictionary(zstandard.decompress(prose))
    return zstandard.ZstdDecompressor(words).decompress(html).decode()


def unpack_prose(prose: bytes) -> str:
    return zstandard.decompress(prose).decode()


def _as_dictionary(words: bytes) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(words, zstandard.DICT_TYPE_RAWCONTENT)


def libraries_folder(data_dir: Path) -> Path:
    return data_dir / "library"


def pointer_file(data_dir: Path) -> Path:
    return libraries_folder(data_dir) / "current"


def current_version(data_dir: Path) -> str | None:
    try:
        return pointer_file(data_dir).read_bytes().decode().strip()
    except (FileNotFoundError, NotADirectoryError):
        return None


@dataclass(frozen=True)
class Manifest:
    site: Site
    articles: int
    terms: int
    mean_length: float
    format: int = FORMAT_VERSION
    # Each file's size and CRC-32.
    files: dict[str, list[int]] = field(default_factory=dict, compare=False)

    def save(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps(asdict(self), indent=1), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        fields = json.loads((folder / MANIFEST).read_bytes())
        if (found := fields["format"]) not in range(1, FORMAT_VERSION + 1):
            raise LibraryError(
                f"The library in {folder} has format {found}, and this version of Wikitrail "
                f"reads format {FORMAT_VERSION}. Upgrade Wikitrail to open it."
            )
        return cls(site=Site(**fields.pop("site")), **fields)
