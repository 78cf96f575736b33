"""What every view works with."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast

from flask import current_app, g

from app.core.database import Database
from app.core.settings import Settings

Function = TypeVar("Function", bound=Callable[..., Any])
# A third of the cost of going through the proxy.
_state = cast(Any, g)._get_current_object


@dataclass(frozen=True)
class Services:
    settings: Settings
    database: Database
    # The site's ranking method.
    method: str


def per_request(function: Function) -> Function:
    """As `functools.cache`, until the request ends or `forget_answers` is called."""

    @wraps(function)
    def remembered(*arguments: Hashable) -> object:
        answers, key = _state().__dict__.setdefault("answers", {}), (function, arguments)
        if key not in answers:
            answers[key] = function(*arguments)
        return answers[key]

    return cast(Function, remembered)


def forget_answers() -> None:
    g.pop("answers", None)


@per_request
def services() -> Services:
    return cast(Services, current_app.extensions["wikitrail"])


def database() -> Database:
    return services().database
