"""Each feature's templates and static files, which are named as in "marking/essay.html".

Flask is slow to import, and a report that is written to a file needs none of it.
"""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, PrefixLoader

from app import translations

_APP = Path(__file__).parents[1]


def prepare(environment: Environment) -> Environment:
    """For the site's pages, and for reports that are written to a file."""
    environment.loader = PrefixLoader(
        {folder.parent.name: FileSystemLoader(folder) for folder in _APP.glob("*/templates")}
    )
    environment.trim_blocks = environment.lstrip_blocks = True
    translations.install(environment)
    return environment


def asset_path(name: str) -> Path:
    feature, _, file = name.partition("/")
    return _APP / feature / "static" / file


@cache
def asset_names() -> frozenset[str]:
    return frozenset(f"{path.parts[-3]}/{path.name}" for path in _APP.glob("*/static/*.*"))
