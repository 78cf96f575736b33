"""The site's words, numbers and dates in the reader's language.

Messages are whole sentences with named values: `_("%(name)s has left.", name=name)`. The
language is a context variable, so that commands and jobs translate as requests do.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import lru_cache
from gettext import NullTranslations
from typing import cast

from babel import Locale, dates, lists, numbers
from babel.support import LazyProxy
from jinja2 import Environment
from markupsafe import Markup, escape


@dataclass(frozen=True, eq=False)
class Language:
    locale: Locale
    messages: NullTranslations = field(default_factory=NullTranslations)


ENGLISH = Language(Locale("en", "GB"))
current = ContextVar("language", default=ENGLISH)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = current.set(language)
    try:
        yield
    finally:
        current.reset(token)


def _(message: str, **values: object) -> str:
    return current.get().messages.gettext(message) % values


def ngettext(singular: str, plural: str, count: int, **values: object) -> str:
    """The count is `%(num)s` in the message."""
    message = current.get().messages.ngettext(singular, plural, count)
    return message % {"num": number(count), **values}


def pgettext(context: str, message: str, **values: object) -> str:
    return current.get().messages.pgettext(context, message) % values


def lazy_gettext(message: str, **values: object) -> str:
    """For a message that is defined before the language is known, such as a form's label."""
    return cast(str, LazyProxy(_, message, enable_cache=False, **values))


def plural_forms(singular: str, plural: str) -> dict[str, str]:
    """For a script that knows the count: the message for each category of `Intl.PluralRules`."""
    language = current.get()
    examples = {language.locale.plural_form(count): count for count in range(102, -1, -1)}
    return {
        category: language.messages.ngettext(singular, plural, count)
        for category, count in examples.items()
    }


def number(value: float, decimals: int = 0) -> str:
    pattern = f"#,##0.{'0' * decimals}".rstrip(".")
    return numbers.format_decimal(value, pattern, current.get().locale)


def percent(share: float, decimals: int = 0) -> str:
    pattern = f"#,##0.{'0' * decimals}".rstrip(".") + "%"
    return numbers.format_percent(share, pattern, current.get().locale)


def day(value: date, skeleton: str = "yMMMd") -> str:
    """`skeleton` names the fields to show, as in Unicode's CLDR: "MMMd", "yMMMM", "Hm"."""
    moment = value if isinstance(value, datetime) else datetime(value.year, value.month, value.day)
    return dates.format_skeleton(skeleton, moment, locale=current.get().locale)


def listed(items: list[str]) -> str:
    return lists.format_list(items, locale=current.get().locale)


def _as_html(message: str, /, **values: object) -> Markup:
    """As Jinja's own gettext under autoescaping, without its calls through the context."""
    if not values:
        return _plain_html(current.get(), message)
    translated = current.get().messages.gettext(message)
    return Markup(translated % {name: escape(value) for name, value in values.items()})


@lru_cache(maxsize=4096)
def _plain_html(language: Language, message: str) -> Markup:
    return Markup(language.messages.gettext(message) % {})


def install(environment: Environment) -> None:
    environment.add_extension("jinja2.ext.i18n")
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_callables(  # type: ignore[attr-defined]
        lambda message: current.get().messages.gettext(message),
        lambda *forms: current.get().messages.ngettext(*forms),
        pgettext=lambda context, message: current.get().messages.pgettext(context, message),
        newstyle=True,
    )
    environment.filters.update(number=number, percent=percent, day=day, listed=listed)
    environment.globals.update(gettext=_as_html, _=_as_html)
    environment.globals.update(plural_forms=plural_forms, locale=lambda: current.get().locale)
