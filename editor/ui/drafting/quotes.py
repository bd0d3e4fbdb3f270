"""A Russian keyboard has no «», and a name entered in a line goes into the act as it is typed."""

from PySide6.QtWidgets import QLineEdit

from editor.home.folder import user_home
from editor.home.settings import SettingsFile
from editor.ui.text.offsets import split_at
from editor.ui.view.autoreplace import autoreplacement


def replace_quotes_in(line: QLineEdit) -> None:
    """As they are typed, unless auto-replacement is off."""

    def replace_last(text: str) -> None:
        typed = split_at(text, line.cursorPosition())[0]
        if (
            typed.endswith('"')
            and (found := autoreplacement(typed))
            and SettingsFile(user_home()).load().autoreplace
        ):
            line.cursorBackward(True)
            line.insert(found[1])

    line.textEdited.connect(replace_last)
