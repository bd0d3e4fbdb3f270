import pytest

from tests.editor.ui.drafting.test_drafting_window import choose_template, enter


@pytest.mark.parametrize(("autoreplace", "name"), [(True, "ООО «Луч»"), (False, 'ООО "Луч"')])
def test_quotes_typed_on_the_card_are_those_typed_in_the_text(clerk, desk, autoreplace, name):
    clerk.window.preferences.change(autoreplace=autoreplace)
    choose_template(clerk, "Решение по гражданскому")
    enter(clerk, desk, {"party:5": 'ООО "Луч"'})
    clerk.wait(lambda: f"Взыскать с {name}" in clerk.text)
