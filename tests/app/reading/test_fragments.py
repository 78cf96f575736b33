import pytest
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import ChoiceLoader, DictLoader, UndefinedError
from markupsafe import Markup

from app.reading.fragments import Fragments
from app.translations import speaking
from app.translations.catalogues import language_for

MACROS = """
{% macro greet(name, is_loud, other) %}{ {{ _("Search") }} {{ name }}{{ "!" if is_loud }}
{%- if other %} <i title="{{ other }}">{{ name }}</i>{% endif %} {{ book_url("home.show") }} }
{%- endmacro %}
{% macro shout(name) %}{{ name | upper }}{% endmacro %}
{% macro pry() %}{{ session.reader }}{% endmacro %}
{% macro ask() %}{{ card_pupil() }}{% endmacro %}
"""
TEXTS = st.text("a{}0%<>&'\"", max_size=5) | st.just(Markup("<b>{0}</b>"))


@pytest.fixture
def fragments(app):
    environment = app.jinja_env
    environment.loader = ChoiceLoader([DictLoader({"test.html": MACROS}), environment.loader])
    return Fragments(environment, "test.html")


def test_a_fragment_gives_what_its_macro_would_whatever_was_asked_before(app, fragments):
    macro = app.jinja_env.get_template("test.html").module.greet

    @given(TEXTS, st.booleans(), TEXTS, st.sampled_from(["en", "es"]), st.sampled_from(["", "/a"]))
    def check(name, is_loud, other, language, root):
        context = app.test_request_context(base_url=f"http://localhost{root}")
        with context, speaking(language_for(language)):
            assert fragments.greet(name, is_loud, other) == macro(name, is_loud, other)

    check()


def test_a_fragment_can_neither_see_the_reader_nor_alter_a_text(app, fragments):
    with app.test_request_context():
        for fragment in (fragments.pry, fragments.ask):
            with pytest.raises(UndefinedError):
                fragment()
        with pytest.raises(TypeError, match="alters a text"):
            fragments.shout("Mars")
