"""An invented act that stops in mid-sentence, and a strip above it that teaches one thing at a time."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Qt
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


class Step(NamedTuple):
    words: str  # begin a new paragraph. They are chosen for what the starter suggests after them
    task: str
    afterwards: str  # once a suggestion has been taken


def _steps() -> list[Step]:
    return [
        Step(
            "",
            tr("Серый текст — подсказка. Нажмите Tab. Если её не видно, напечатайте пару букв."),
            tr("Знаков за одно нажатие: {count}."),
        ),
        Step(
            "Дело рассмотрено в открытом",
            tr("Когда подходит только начало подсказки, нажмите Ctrl+→: вставится одно слово."),
            tr("Остальное осталось серым. Ctrl+→ берёт по слову, Tab — всё сразу."),
        ),
        Step(
            "Суд заслушал свид",
            tr("Когда Писарь уверен в основе слова, но не в окончании, подсказка обрывается. Нажмите Tab."),
            tr("Окончание наберите сами: «свидетеля» или «свидетелей» — это знаете только вы."),
        ),
        Step(
            "Суд назначил эксп",
            tr("Пробел после слова Писарь часто ставит сам. Нажмите Tab и посмотрите на курсор."),
            tr(
                "Второго пробела не появится, а запятая или точка встанет вплотную к слову. "
                "Вот и всё: если подсказка не подходит, просто печатайте своё."
            ),
        ),
    ]


def sample_act() -> Document:
    lines = (FOLDER / "sample.txt").read_text(encoding="utf-8").splitlines()
    return apply_court_formatting(Document([Paragraph([Run(line)]) for line in lines]))


class Lesson(QObject):
    """It opens a tab of its own, where the suggestions are those of any other document."""

    def __init__(self, window: MainWindow) -> None:
        self._tab = tab = window.add_tab(sample_act(), DocumentFile(), tr("Учебный акт"))
        super().__init__(tab)
        self._window, self._steps = window, _steps()
        self._given = tab.text.toRawText()  # the act and the suggestions taken: nothing of the clerk's own
        self._taken = ""  # in this step
        self._is_closed = False
        tab.ghost.accepted.connect(self._note_taken)
        tab.notices.dismissed.connect(self._note_closed)
        window.worker.status_changed.connect(self._instruct)
        tab.view.key_filters.append(self._take_early_tab)
        self._suggest()
        self._instruct()

    def _suggest(self) -> None:
        """The likeliest continuation, even when the clerk's settings would keep it back."""
        self._tab.setFocus()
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
        self._suggest()

    def _note_given(self, words: str) -> None:
        self._given += words
        if self._is_untouched:  # so closing the tab asks no question
            self._tab.text.setModified(False)
        self._instruct()

    def _note_taken(self, words: str) -> None:
        self._taken = self._taken or words
        self._note_given(words)

    def _go_on(self) -> None:
        self._steps, self._taken = self._steps[1:], ""
        editor, words = self._tab.view.editor, self._steps[0].words
        editor.move(Move.End)
        editor.new_paragraph()
        editor.insert_text(words)
        self._note_given(f"\n{words}")
        self._suggest()

    def _note_closed(self, topic: str) -> None:
        self._is_closed |= topic == _TOPIC

    def _instruct(self) -> None:
        if not self._is_closed:
            text, buttons = self._instruction()
            self._tab.notices.tell(text, _TOPIC, buttons)

    def _instruction(self) -> tuple[str, Buttons]:
        status, actions = self._window.worker.status, self._window.menus.commands.actions
        if not self._window.preferences.now.suggestions:
            return describe_engine(status), {tr("Включить"): self._turn_on}
        if status.state != "ready":
            return describe_engine(status), {}
        step, *later = self._steps
        text = step.afterwards.format(count=len(self._taken)) if self._taken else step.task
        if later:
            return text, {tr("Дальше"): self._go_on}
        names = {"from_template": tr("Акт по шаблону"), "guide": tr("Руководство")}
        return text, {title: actions[name].trigger for name, title in names.items() if name in actions}
