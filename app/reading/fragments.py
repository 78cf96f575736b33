"""Parts of pages that differ only in their texts, and so need rendering only once."""

import html
import secrets
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from urllib.parse import quote

from flask import request
from jinja2 import Environment
from markupsafe import Markup, escape

from app import translations
from app.books.registry import book_root, open_book, open_books
from app.core.services import per_request
from recommender.library.records import Heading, Site

# All that a fragment can see besides its arguments. None of these depends on who is reading.
_PUBLIC = (
    *("_", "gettext", "locale", "language_names", "in_language"),
    *("asset_url", "url_for", "book_url", "open_book", "query_limit"),
)
_KEPT = 256
# Stands for an argument's text while the macro is rendered.
_BLANK = f"<Blank {secrets.token_hex(8)}>"


class Fragments:
    """A template's macros, each rendered once for a language, a book and its other arguments.

    Text is left blank and filled in, escaped, at every call, so none is kept or reaches another
    reader. A macro may therefore only show a text, or test whether it is empty.
    """

    def __init__(self, environment: Environment, template: str) -> None:
        self._environment, self._template = environment, template

    def __getattr__(self, name: str) -> Callable[..., Markup]:
        environment = self._environment
        visible = {each: environment.globals[each] for each in _PUBLIC}
        module = environment.get_template(self._template).make_module(visible, shared=True)
        macro: Callable[..., Markup] = getattr(module, name)

        @lru_cache(_KEPT)
        def pattern(_language: object, _place: object, *shape: Hashable) -> str:
            return _with_blanks(macro, shape)

        def fragment(*arguments: Hashable) -> Markup:
            shape, texts = list(arguments), []
            for at, argument in enumerate(arguments):
                if isinstance(argument, str) and argument:
                    shape[at] = str
                    texts.append(escape(argument))
            return Markup(pattern(translations.current.get(), _place(), *shape).format(*texts))

        setattr(self, name, fragment)
        return fragment


def _with_blanks(macro: Callable[..., Markup], shape: tuple[Hashable, ...]) -> str:
    """For `str.format`. `shape` is the arguments, with the type `str` in place of each text."""
    blanks = {at: Markup(f"{_BLANK}{at};") for at, each in enumerate(shape) if each is str}
    markup = str(macro(*(blanks.get(at, each) for at, each in enumerate(shape))))
    markup = markup.replace("{", "{{").replace("}", "}}")
    for number, blank in enumerate(blanks.values()):
        markup = markup.replace(blank, f"{{{number}}}")
    if _BLANK[-17:-1] in markup.lower():
        raise TypeError(f"{macro} alters a text, which a fragment cannot do.")
    return markup


def in_language(site: Site) -> Markup:
    """The attributes of an element that holds the wiki's own text."""
    return _attributes(site.language, site.direction)


@lru_cache(_KEPT)
def _attributes(language: str, direction: str) -> Markup:
    return Markup('lang="{}" dir="{}"').format(language, direction)


def contents_list(headings: Iterable[Heading]) -> Markup:
    return Markup(
        "".join(
            f'<li class="level-{level}"><a href="#{quote(anchor)}">{html.escape(text)}</a></li>'
            for level, text, anchor in headings
            if level <= 3
        )
    )


@per_request
def _place() -> Hashable:
    library = open_book().library.folder if open_books() else None
    return request.script_root, book_root(), str(library)
