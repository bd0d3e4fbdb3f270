import ast
import re
from pathlib import Path
from string import Formatter

from editor import case, drafting, law
from editor.case.card.model import CITY, DATE, NUMBER, PROFILE_ROLES, UID
from editor.drafting.templates import library
from editor.ui import drafting as widgets
from editor.ui.translation import tr, use_language

_SHOWING = ("tr", "Refusal", "Finding", "missing", "_wrong")


def russian_strings():
    for path in (
        path for each in (case, drafting, law, widgets) for path in Path(each.__file__).parent.rglob("*.py")
    ):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _SHOWING:
                texts = [str(each.value) for each in node.args if isinstance(each, ast.Constant)]
                yield from (text for text in texts if re.search("[а-я]", text))
    yield from (
        NUMBER,
        UID,
        DATE,
        CITY,
        *map(str.capitalize, PROFILE_ROLES),
        library.OWN_GROUP,
        library.SHARED_GROUP,
    )
    yield from (each.group for each in library.built_in_templates())


def test_every_string_has_its_english_with_the_same_fields(application):
    def fields(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name}

    use_language(application, "en")
    try:
        english = {text: tr(text) for text in russian_strings()}
    finally:
        use_language(application, "ru")
    assert len(english) > 150
    # Examples of Russian wording stay Russian, inside quotes.
    assert [text for text, target in english.items() if re.search("[а-я]", re.sub("“.*?”", "", target))] == []
    assert [text for text, target in english.items() if fields(text) != fields(target)] == []
