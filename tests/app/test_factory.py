import pytest


@pytest.mark.parametrize(
    "line",
    [
        "{% trans %}One.{% endtrans %}",
        "{% if true %}One.{% endif %}",
        "One.{# A remark. #}",
        "One.",
    ],
)
def test_words_on_lines_of_their_own_stay_apart(app, line):
    with app.test_request_context():
        page = app.jinja_env.from_string(f"    {line}\n    <a>Two</a>").render()
    assert page.split() == ["One.", "<a>Two</a>"]
