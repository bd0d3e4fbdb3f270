"""Makes actions, and keeps their checked and enabled states true to the caret."""

from collections.abc import Callable, Coroutine, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from editor.document.styles import CharStyle, ParagraphStyle
from editor.ui.icons import icon
from editor.ui.tasks import Stopped, tasks_of
from editor.ui.text.tables import table_at
from editor.ui.view.editor import Editor
from editor.ui.view.page_view import PageView
from ml.refusal import Refusal

T = TypeVar("T")


class Caret(NamedTuple):
    char: CharStyle
    paragraph: ParagraphStyle
    has_selection: bool
    in_table: bool
    can_undo: bool
    can_redo: bool


class Commands:
    """The actions of one window, by name. They act on the view that `current_view` gives."""

    def __init__(
        self, host: QWidget, current_view: Callable[[], PageView], refused: Callable[[Refusal], object]
    ) -> None:
        self.host = host
        self.actions: dict[str, QAction] = {}
        self.followers: list[Callable[[Caret], object]] = []
        self._current_view, self._refused = current_view, refused
        self._caret: Caret | None = None

    @property
    def view(self) -> PageView:
        return self._current_view()

    @property
    def editor(self) -> Editor:
        return self.view.editor

    def watch(self, view: PageView) -> None:
        # Not `undoAvailable`, which comes in mid-edit, while the caret may be past the end of the text.
        for signal in (view.editor.moved, view.text.contentsChanged):
            signal.connect(lambda: self.refresh())

    def add(
        self,
        menu: QMenu,
        name: str,
        title: str,
        run: Callable[[], object],
        keys: str = "",
        icon_name: str = "",
        checked: Callable[[Caret], bool] | None = None,
        enabled: Callable[[Caret], bool] | None = None,
    ) -> QAction:
        """`keys` are separated by spaces."""
        action = self.actions[name] = menu.addAction(title)
        action.triggered.connect(lambda: self.guarded(run))
        if keys:
            action.setShortcuts([QKeySequence(each) for each in keys.split()])
            action.setToolTip(f"{title.rstrip('…')} ({keys.split()[0]})")
            self.host.addAction(action)
        if icon_name:
            action.setIcon(icon(icon_name))
        if checked:
            action.setCheckable(True)
            self.followers.append(lambda caret: action.setChecked(checked(caret)))
        if enabled:
            self.followers.append(lambda caret: action.setEnabled(enabled(caret)))
        return action

    def add_choice(
        self,
        menu: QMenu,
        name: str,
        titles: Mapping[T, str],
        current: Callable[[Caret], T],
        choose: Callable[[T], object],
    ) -> None:
        group = QActionGroup(menu)
        group.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
        for value, title in titles.items():
            checked = partial(lambda value, caret: current(caret) == value, value)
            group.addAction(self.add(menu, f"{name}:{value}", title, partial(choose, value), checked=checked))

    def guarded(self, run: Callable[[], object]) -> None:
        """Shows a refusal instead of raising it. A coroutine becomes a task of the current document."""
        try:
            if isinstance(work := run(), Coroutine):
                tasks_of(self.view).start(work, failed=self._refused)
        except Stopped:
            pass
        except Refusal as refusal:
            self._refused(refusal)
        self.refresh(force=True)

    def caret(self) -> Caret:
        editor = self.editor
        text, cursor = editor.text, editor.cursor
        in_table = table_at(text, cursor.position()) is not None
        undo, redo = text.isUndoAvailable(), text.isRedoAvailable()
        return Caret(editor.char_style, editor.paragraph_style, cursor.hasSelection(), in_table, undo, redo)

    def refresh(self, force: bool = False) -> None:
        caret = self.caret()
        if force or caret != self._caret:
            self._caret = caret
            for follow in self.followers:
                follow(caret)
