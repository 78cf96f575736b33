"""Addresses of articles."""

import re
from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import quote_plus, unquote

from markupsafe import Markup, escape

from app.books.catalogue import BookId
from app.books.hiding import hidden_titles
from app.books.media import without_missing_media
from app.books.registry import book_root, open_book
from app.reading.highlighting import ANCHOR, place_of
from app.tracking.events import Arrival
from recommender.library.media import MEDIA_PATH
from recommender.ranking.recommender import Suggestion
from recommender.search.passages import Passage
from recommender.search.searcher import Hit
from recommender.titles import ARTICLE_PATH, Title, article_path

_LINK = f'<a href="{ARTICLE_PATH}'
_MEDIA = (f'<img src="{MEDIA_PATH}', f'<audio src="{MEDIA_PATH}')
_LINK_UP_TO_SECTION = re.compile(f'{_LINK}[^"#]*')
_WHOLE_LINK = re.compile(f'{_LINK}(?P<path>[^"#]*)[^>]*>(?P<label>.*?)</a>', re.DOTALL)
# The links of one list carry much the same markers.
_quoted = lru_cache(maxsize=64)(quote_plus)
# The same few thousand articles make up most lists.
_path = lru_cache(maxsize=4096)(article_path)


def article_url(
    title: Title,
    via: str | None = None,
    origin: Title | None = None,
    section: str = "",
    book: BookId | None = None,
) -> str:
    """An article's address, in the request's book by default, with `page_view`'s markers."""
    return _address(book, title, section, _markers(via, _within(book, origin)))


def with_urls(
    suggestions: Sequence[Suggestion], page: str | None, origin: Title | None, start: int
) -> list[tuple[str, Suggestion]]:
    """Each with its address. `start` is the position of the first on `page`; a robot has none."""
    root, markers = book_root(), _markers(Arrival.SUGGESTION, origin, page)
    return [
        (root + _path(item.title) + (f"?{markers}.{position}" if page else ""), item)
        for position, item in enumerate(suggestions, start)
    ]


def result_url(
    book: BookId, hit: Hit, rank: int, origin: Title | None, answer: Passage | None = None
) -> str:
    """A search result's address, which leads to the answer if there is one."""
    markers = f"{_markers(Arrival.SEARCH, _within(book, origin))}&rank={rank}"
    section = answer.anchor if answer else hit.section
    if answer and (place := place_of(answer.text, open_book(book).library.prose(answer.id))):
        markers, section = f"{markers}&passage={place}", ANCHOR
    return _address(book, hit.title, section, markers)


def with_local_links(html: str, origin: Title | None = None) -> Markup:
    """Stored article HTML, its links put under its book's prefix and marked with any origin."""
    html = _without_hidden_links(without_missing_media(html))
    if origin:
        markers = escape(_markers(Arrival.LINK, origin))
        html = _LINK_UP_TO_SECTION.sub(lambda link: f"{link[0]}?{markers}", html)
    if root := book_root():
        for start in (_LINK, *_MEDIA):
            html = html.replace(start, start.replace('"', f'"{escape(root)}'))
    return Markup(html)


def _without_hidden_links(html: str) -> str:
    """Links to hidden articles become plain text, as links to absent ones did when indexed."""
    hidden = hidden_titles()

    def shown(link: re.Match[str]) -> str:
        return link["label"] if unquote(link["path"]).replace("_", " ") in hidden else link[0]

    return _WHOLE_LINK.sub(shown, html) if hidden else html


def _within(book: BookId | None, origin: Title | None) -> Title | None:
    """An origin is a title in the request's book, and would mean another article in any other."""
    return origin if book is None or book == open_book().id else None


def _address(book: BookId | None, title: Title, section: str, markers: str) -> str:
    path, hash_sign, anchor = _path(title, section).partition("#")
    return f"{book_root(book)}{path}{'?' if markers else ''}{markers}{hash_sign}{anchor}"


def _markers(via: str | None, origin: Title | None, pick: str | None = None) -> str:
    markers = {"via": via, "from": origin, "pick": pick}
    return "&".join(f"{name}={_quoted(value)}" for name, value in markers.items() if value)
