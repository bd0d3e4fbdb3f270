"""The `pisar` command on an X server, driven by real key events."""

import sys

import pytest

from editor.document.formats import read_document, write_document
from tests.editor.ui.clerk import act
from tests.editor.ui.screen import Screen, missing_tools, wait_for

pytestmark = pytest.mark.skipif(bool(missing_tools()), reason=f"needs {missing_tools()}")
GHOST_GREY = 0x8C929B
# Key codes of a standard keyboard: with only the Russian layout, there are no Latin letters to name.
CONTROL, KEY_S, KEY_Q, KEY_L = "37", "39", "24", "46"


def test_open_type_accept_save_and_quit_with_only_the_russian_layout(tmp_path, home):
    write_document(act("РЕШЕНИЕ", "Именем Российской Фе"), path := tmp_path / "решение.docx")
    home.joinpath("settings.json").write_text('{"zoom": 140}')
    with Screen() as screen:
        screen.run("setxkbmap", "ru")
        with screen.running([sys.executable, "-m", "editor", path]) as editor:
            wait_for(lambda: screen.title() == "решение.docx — Писарь")
            screen.run("xdotool", "key", "ctrl+End", KEY_L)  # «д»
            wait_for(lambda: ((screen.pixels()[200:500] & 0xFFFFFF) == GHOST_GREY).sum() > 50)
            screen.run("xdotool", "key", "Tab", f"{CONTROL}+{KEY_S}")
            wait_for(lambda: read_document(path).text().startswith("РЕШЕНИЕ\nИменем Российской Федерации"))
            screen.run(
                "xdotool", "key", "shift+Home", "ctrl+Insert", f"{CONTROL}+{KEY_Q}"
            )  # owning the clipboard
            assert editor.wait(60) == 0
