"""Whatever is sent to any route, the answer is never a crash, and every page still opens.

A request starts as one that a page of the site would send, and is then spoilt. So a new route or
field is covered without being listed. For a longer search, set WIKITRAIL_TEST_EXAMPLES.
"""

import inspect
import os
import re
import sys
from contextlib import closing
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from wtforms.fields.core import UnboundField
from wtforms.form import FormMeta

import app as web
from app.core.jobs import JobQueue
from app.core.settings import Settings
from app.factory import create_app
from app.lessons import plans
from tests.app import odd_input as odd
from tests.app.test_roles import OPEN, routes
from tests.app.visitor import Visitor

EXAMPLES = int(os.environ.get("WIKITRAIL_TEST_EXAMPLES", "3"))
TABLES = {"enrolling": odd.CLASS_LIST, "plan_questions": odd.QUESTIONS, "outputs": odd.OUTPUTS}
FORM = "application/x-www-form-urlencoded"
PASTED = {"pasted", "table"}
_FIELD = re.compile(r'(?:args|form|values|typed)(?:\.get\w*\(|\[)"(\w+)"|"(\w+)" (?:not )?in [rs]e')


def fields_in(*files):
    return sorted({a or b for file in files for a, b in _FIELD.findall(file.read_text("utf-8"))})


def fields_of(forms):
    return sorted(
        {
            field.name or name
            for form in forms
            for name, field in inspect.getmembers(form, lambda each: isinstance(each, UnboundField))
        }
    )


def forms_in(module):
    """Those that it defines or imports."""
    return [each for each in vars(module).values() if isinstance(each, FormMeta)]


@cache
def own_fields(module):
    return sorted({*fields_in(Path(module.__file__)), *fields_of(forms_in(module))})


@cache
def all_fields():
    """Once an app has been made, and so has imported its routes."""
    modules = [module for name, module in sys.modules.items() if name.startswith("app.")]
    declared = fields_of(form for module in modules for form in forms_in(module))
    return sorted({*declared, *fields_in(*Path(web.__file__).parent.rglob("*.py"))})


_RARELY = st.sampled_from([False] * 7 + [True])


@st.composite
def requests(draw, visitor, rule, method):
    view = visitor.app.view_functions[rule.endpoint]
    own = own_fields(inspect.getmodule(view)) or ["q"]
    names = st.sampled_from(own) | st.sampled_from(all_fields())
    rows = TABLES.get(rule.endpoint.partition(".")[0])
    fields = list(draw(st.sampled_from(visitor.known[rule.endpoint, method] or [[]])))
    if rows:
        pasted = odd.tables(rows).map(odd.as_csv)
        fields = [(n, draw(pasted) if n in PASTED else value) for n, value in fields]
    for change in draw(st.lists(st.sampled_from("===+-*"), max_size=3)):
        if change == "+" or not fields:
            fields.insert(0, (draw(names), draw(odd.texts)))
            continue
        at = draw(st.integers(0, len(fields) - 1))
        spoilt = (fields[at][0], draw(odd.texts))
        fields[at : at + 1] = {"=": [spoilt], "-": [], "*": [fields[at], spoilt]}[change]
    changed = {n: draw(odd.texts) for n in sorted(rule.arguments) if draw(_RARELY)}
    path, headers = visitor.address(rule, **changed), draw(odd.headers)
    if method == "GET":
        return "HEAD" if draw(_RARELY) else method, path, _encoded(fields), headers
    query = _encoded(draw(st.lists(st.tuples(names, odd.texts), max_size=1)))
    fields.append(("csrf_token", visitor.token))
    if rows and draw(st.booleans()):
        upload = draw(odd.texts), draw(odd.files(rows))
        return method, path, query, headers, *_multipart(fields, *upload)
    return method, path, query, headers, _encoded(fields), FORM


def _encoded(fields):
    return urlencode(fields, errors="surrogatepass")


def _multipart(fields, filename, content):
    parts = [(f'name="{name}"', odd.as_bytes(value)) for name, value in fields]
    parts.append((f"name=\"file\"; filename*=UTF-8''a{odd.quoted(filename[:99])}", content))
    body = b"".join(
        f"--edge\r\nContent-Disposition: form-data; {about}\r\n\r\n".encode() + value + b"\r\n"
        for about, value in parts
    )
    return body + b"--edge--\r\n", "multipart/form-data; boundary=edge"


@pytest.fixture
def app(data_dir, tmp_path, monkeypatch):
    # Training takes no input from the request, and would outlast the test.
    monkeypatch.setattr(JobQueue, "submit", lambda *_, **__: None)
    app = create_app(Settings(data_dir, access_log=tmp_path / "access.log", trust_proxy=True))
    app.config["PROPAGATE_EXCEPTIONS"] = True
    return app


def try_route(visitor, rule, method):
    # Shrinking would take minutes, and a request has only a few odd parts to begin with.
    @settings(
        max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(requests(visitor, rule, method))
    def attempt(request):
        visitor.attempt(*request)

    attempt()
    visitor.check_and_undo_writes()


@pytest.mark.parametrize(
    ("role", "step"),
    [
        ("stranger", "reading"),
        *(("pupil", step) for step in plans.Phase),
        *(("owner", step) for step in ("waiting", "essay")),
    ],
)
def test_no_request_crashes_the_site(app, role, step):
    visitor = Visitor(app, role, step)
    with closing(visitor.school.saved):
        for rule, method in routes(app):
            if (rule.endpoint.partition(".")[0] in OPEN) != (role == "owner"):
                try_route(visitor, rule, method)


def test_fields_are_found_in_forms_and_in_queries(app):
    setup = inspect.getmodule(app.view_functions["auth.setup"])
    assert {"again", "name", "password", "token"} <= set(own_fields(setup))
    assert {"current", "nickname", "pasted", "q", "revision"} <= set(all_fields())


def test_requests_that_are_easily_mishandled(app):
    visitor = Visitor(app, "owner", "waiting")
    with closing(visitor.school.saved):
        for huge in (2**63, "9" * 5000):
            assert visitor.send("GET", f"/teacher/classes/{huge}").status_code == 404
        form = _encoded({"class": 2**63, "title": "Space", "csrf_token": visitor.token})
        assert visitor.send("POST", "/teacher/studies/new", "", {}, form, FORM).status_code == 404
        for path in ("/", "/nowhere", "/api/v1/search"):
            assert visitor.send("GET", path, "", {"Host": "9" * 400}).status_code == 400
