"""An invented act that stops in mid-sentence, and a strip above it that teaches the keys one at a time."""

from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent

from editor.document.court import apply_court_formatting
from editor.document.file import DocumentFile
from editor.document.model import Document, Paragraph, Run
from editor.ui.help.contents import FOLDER
from editor.ui.main_window import MainWindow
from editor.ui.notices import Buttons
from editor.ui.status_bar import describe_engine
from editor.ui.translation import tr
from editor.ui.view.editor import Move

_TOPIC = "lesson"
# The starter is sure of the first word's stem but not of its ending, and of all of the second and the space after it.
HALF_A_WORD, WORD_AND_SPACE = "Суд заслушал свид", "Суд назначил эксп"


def sample_act() -> Document:
    lines = (FOLDER / "sample.txt").read_text(encoding="utf-8").splitlines()
    return apply_court_formatting(Document([Paragraph([Run(line)]) for line in lines]))


class Lesson(QObject):
    """It opens a tab of its own, where the suggestions are those of any other document."""

    def __init__(self, window: MainWindow) -> None:
        self._tab = tab = window.add_tab(sample_act(), DocumentFile(), tr("Учебный акт"))
        super().__init__(tab)
        self._window = window
        self._given = tab.text.toRawText()  # the act and the suggestions taken: nothing of the clerk's own
        self._taken: list[str] = []
        self._example = ""  # the one that is being shown
        self._is_closed = False
        tab.ghost.accepted.connect(self._note_taken)
        tab.notices.dismissed.connect(self._note_closed)
        window.worker.status_changed.connect(self._instruct)
        tab.view.key_filters.append(self._take_early_tab)
        self._suggest()
        self._instruct()

    def _suggest(self) -> None:
        """The likeliest continuation, even when the clerk's settings would keep it back."""
        self._tab.view.editor.move(Move.End)
        self._tab.ghost.show_next()

    @property
    def _is_untouched(self) -> bool:
        return self._tab.text.toRawText().split() == self._given.split()

    def _take_early_tab(self, event: QKeyEvent) -> bool:
        """A click hides the suggestion, and Tab would then indent. Until one is taken, it brings it back."""
        is_early = event.key() == Qt.Key.Key_Tab and not self._taken and self._is_untouched
        if is_early:
            self._suggest()
        return is_early

    def _turn_on(self) -> None:
        self._window.preferences.change(suggestions=True)
        self._tab.setFocus()
        self._suggest()

    def _note_taken(self, words: str) -> None:
        self._taken.append(words)
        self._given += words
        if self._is_untouched:  # so closing the tab asks no question
            self._tab.text.setModified(False)
        if (
            len(self._taken) == 1 and not self._example
        ):  # the next step needs one, however unsure the engine is
            QTimer.singleShot(0, self, self._insist)
        self._instruct()

    def _insist(self) -> None:
        self._tab.ghost.dismiss()
        self._tab.ghost.show_next()

    def _show_example(self, words: str) -> None:
        editor, was_untouched = self._tab.view.editor, self._is_untouched
        editor.move(Move.End)
        editor.new_paragraph()
        editor.insert_text(words)
        if was_untouched:
            self._given = self._tab.text.toRawText()
            self._tab.text.setModified(False)
        self._example, self._taken = words, []
        self._tab.setFocus()
        self._suggest()
        self._instruct()

    def _note_closed(self, topic: str) -> None:
        self._is_closed |= topic == _TOPIC

    def _instruct(self) -> None:
        if not self._is_closed:
            text, buttons = self._step()
            self._tab.notices.tell(text, _TOPIC, buttons)

    def _step(self) -> tuple[str, Buttons]:
        status, actions = self._window.worker.status, self._window.menus.commands.actions
        if not self._window.preferences.now.suggestions:
            return describe_engine(status), {tr("Включить"): self._turn_on}
        if status.state != "ready":
            return describe_engine(status), {}
        if self._example == HALF_A_WORD:
            text = tr(
                "Когда Писарь уверен в основе слова, но не в окончании, подсказка обрывается посередине. "
                "Нажмите Tab и наберите окончание сами."
            )
            return text, {tr("Дальше"): partial(self._show_example, WORD_AND_SPACE)}
        if self._example and not self._taken:
            return tr("Пробел после слова Писарь часто ставит сам. Нажмите Tab и посмотрите на курсор."), {}
        if self._example:
            text = tr(
                "Второго пробела не появится, а запятая или точка встанет вплотную к слову. "
                "Вот и всё: если подсказка не подходит, просто печатайте своё."
            )
            names = {"from_template": tr("Акт по шаблону"), "guide": tr("Руководство")}
            return text, {title: actions[name].trigger for name, title in names.items() if name in actions}
        if not self._taken:
            return tr("Серый текст — подсказка. Нажмите Tab. Если её не видно, напечатайте пару букв."), {}
        if len(self._taken) == 1:
            text = tr(
                "Знаков за одно нажатие: {count}. Теперь нажмите Ctrl+→, чтобы взять только одно слово."
            )
            return text.format(count=len(self._taken[0])), {}
        return tr("Ctrl+→ берёт по слову, Tab — всё сразу."), {
            tr("Дальше"): partial(self._show_example, HALF_A_WORD)
        }
