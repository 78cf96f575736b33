"""Every page passes axe-core's rules for WCAG 2.1 A and AA, in light and in dark colours.

Pages come from the URL map, so a new route is covered. They are put one after another into a tab
that keeps axe-core loaded, with their styles and without their scripts.
"""

import os
import re
import shutil
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode

import pytest
from selectolax.lexbor import LexborHTMLParser

from app.classes.store import pupils_of
from app.core.jobs import JobQueue
from app.core.settings import Settings
from app.core.static_files import content
from app.factory import create_app
from app.lessons.plans import Phase
from app.sample.example import add_example
from tests.app.browser import Browser
from tests.app.cards import sign_in_pupil
from tests.app.school import sign_in
from tests.app.test_roles import routes
from tests.app.visitor import Visitor

AXE = Path(os.environ.get("AXE_CORE", Path(__file__).parents[2] / "node_modules/axe-core"))
STYLESHEET = re.compile(r'<link rel="stylesheet" href="/static/([^?"]+)[^>]*>')
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]
OF_APPEARANCE = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
SHOW = """markup => {
  const page = new DOMParser().parseFromString(markup, "text/html");
  for (const fallback of page.querySelectorAll("noscript")) fallback.remove();
  // Still a fault, but one that does not take the tab away.
  page.querySelector("[http-equiv=refresh]")?.setAttribute("content", "3600");
  document.documentElement.replaceWith(page.documentElement);
  for (const part of document.querySelectorAll("main details")) part.open = true;
}"""
CHECK = """async runOnly => {
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 150)}`));
}"""


@pytest.fixture
def tab(launch):
    if not AXE.exists():
        complain = pytest.fail if os.environ.get("CI") else pytest.skip
        complain("axe-core is not installed: npm install --no-save axe-core")
    with launch() as browser:
        tab = browser.new_page()
        tab.evaluate((AXE / "axe.min.js").read_text())
        yield tab


def violations(tab, pages):
    found = {}
    for width, colours, rules in [(1280, "light", WCAG), (360, "dark", OF_APPEARANCE)]:
        tab.set_viewport_size({"width": width, "height": 640})
        tab.emulate_media(color_scheme=colours)
        for address, markup in pages:
            tab.evaluate(SHOW, STYLESHEET.sub(style_element, markup))
            for fault in tab.evaluate(CHECK, rules):
                found.setdefault(fault, f"{address} ({colours}, {width} px)")
    return [f"{where} {fault}" for fault, where in found.items()]


def style_element(link):
    return f"<style>{content(link[1]).decode()}</style>"


def pages_of_a_lesson(app):
    visitor = Visitor(app, "pupil", Phase.ESSAY)

    def pages_with(cookie, rules):
        for rule in rules:
            path = visitor.address(rule)
            for fields in [[], *visitor.known[rule.endpoint, "GET"][:1]]:
                yield path, visitor.send("GET", path, urlencode(fields), {"Cookie": cookie})

    with closing(visitor.school.saved):
        of_a_step = [rule for rule in visitor.pages if rule.endpoint.startswith(("steps", "live"))]
        for step in Phase:
            visitor.go_to(step)
            rules = visitor.pages if step in (Phase.READING, Phase.ENDED) else of_a_step
            for cookie in (visitor.cookie, visitor.teachers_cookie):
                yield from pages_with(f"wikitrail={cookie.value}", rules)
        yield from pages_with("", visitor.pages)
        [pupil] = pupils_of(visitor.database, visitor.values["class_id"])
        card = sign_in_pupil(app, Browser(app), pupil).client.get_cookie("wikitrail")
        yield from pages_with(f"wikitrail={card.value}", visitor.pages)


def pages_of_the_example(app, data_dir):
    add_example(data_dir)
    sign_in(app, browser := Browser(app), "demo")
    for rule, method in routes(app):
        if method == "GET" and all(name.endswith("_id") for name in rule.arguments):
            address = rule.build(dict.fromkeys(rule.arguments, 1))[1]
            yield address, browser.client.get(address, buffered=True)


def distinct(responses):
    """The first page at each address, and any other that holds a new kind of element."""
    pages, seen = [], set()
    for address, response in responses:
        markup = response.get_data(as_text=True) if response.mimetype == "text/html" else ""
        if response.location or "<html" not in markup:
            continue
        nodes = LexborHTMLParser(markup).css("body *")
        kinds = {(node.tag, node.attrs.get("class"), node.attrs.get("type")) for node in nodes}
        if response.status_code == 200:
            kinds.add(re.sub(r"\d+", "1", address))
        if not kinds <= seen:
            pages.append((address, markup))
            seen |= kinds
    return pages


def test_every_page_passes_the_wcag_rules(tab, data_dir, sample_folder, tmp_path, monkeypatch):
    monkeypatch.setattr(JobQueue, "submit", lambda *_, **__: None)
    demo_dir = shutil.copytree(sample_folder, tmp_path / "demo")
    pages = distinct(
        [
            *pages_of_the_example(create_app(Settings(demo_dir)), demo_dir),
            *pages_of_a_lesson(create_app(Settings(data_dir))),
        ]
    )
    assert {"/", "/wiki/Mars", "/lesson"} <= {address for address, _ in pages}
    faulty = ("/faulty", "<html lang=en><title>A</title><input>")
    assert "label" in violations(tab, [faulty])[0]
    found = violations(tab, pages)
    assert not found, "\n".join(found)
