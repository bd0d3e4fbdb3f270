"""Opening, saving and closing documents, and bringing back those that a crash left."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QStandardPaths, Qt, QTimer
from PySide6.QtWidgets import QFileDialog, QMessageBox

from editor.document.file import DocumentFile
from editor.document.formats import READABLE_SUFFIXES, WRITABLE_SUFFIXES, same_file
from editor.document.model import SLIGHT, Document, describe
from editor.document.recovery import Abandoned
from editor.home.faults import as_refusal
from editor.ui.background import Background
from editor.ui.document_tab import DocumentTab
from editor.ui.translation import explain, tr
from editor.ui.waiting import Stopped, is_waiting, wait_until
from ml.refusal import Refusal

if TYPE_CHECKING:
    from editor.ui.main_window import MainWindow

Answer = QMessageBox.StandardButton
_MOST_OFFERS = 3
_SLOW_OPENING_MS, _RETRY_MS = 500, 50


def _finish_saving(tab: DocumentTab) -> None:
    wait_until(tr("Записывается «{name}»…").format(name=tab.name), lambda: not tab.keeper.is_saving)


class Documents(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.background = Background(self)
        self._window = window
        self._opening: set[Path] = set()

    def open(self, path: Path) -> None:
        """Reads in the background; `background.wait()` makes sure that it is done."""
        if not self._switch_to(path):
            self._opening.add(path)
            QTimer.singleShot(_SLOW_OPENING_MS, self, partial(self._offer_to_stop, path))
            self.background.run(
                partial(DocumentFile.open, path), partial(self._show, path), partial(self._not_opened, path)
            )

    def _offer_to_stop(self, path: Path) -> None:
        if path in self._opening:
            text = tr("Открывается «{name}»…").format(name=path.name)
            self._window.notices.tell(text, str(path), {tr("Остановить"): partial(self._end_opening, path)})

    def _end_opening(self, path: Path) -> bool:
        """False if the user has stopped it already."""
        self._window.notices.clear(str(path))
        is_wanted = path in self._opening
        self._opening.discard(path)
        return is_wanted

    def _switch_to(self, path: Path) -> bool:
        tab = next(
            (tab for tab in self._window.tabs if tab.file.path and same_file(tab.file.path, path)), None
        )
        if tab:
            self._window.show_tab(tab)
        return tab is not None

    def _show(self, path: Path, opened: tuple[DocumentFile, Document]) -> None:
        if is_waiting():  # a command is at work on the current tab
            return QTimer.singleShot(_RETRY_MS, self, partial(self._show, path, opened))
        (file, document), window = opened, self._window
        if not self._end_opening(path) or file.path is None or self._switch_to(file.path):
            return None
        tab = window.add_tab(document, file)
        window.preferences.remember_file(file.path)
        if file.losses - SLIGHT:
            template = (
                "В файле есть то, чего Писарь не сохраняет: {parts}. При сохранении будет создана копия."
            )
            tab.notices.tell(explain(Refusal(template, parts=describe(file.losses - SLIGHT))), "file")

    def _not_opened(self, path: Path, refusal: Refusal) -> None:
        self._end_opening(path)
        if path.name not in (text := explain(refusal)):
            text = tr("Файл «{name}» не открыт. {reason}").format(name=path.name, reason=text)
        self._window.notices.tell(text, str(path), alarming=True)

    def folder(self) -> Path:
        """Where file dialogs start."""
        known = [self._window.current_tab.file.path, *map(Path, self._window.preferences.now.recent_files)]
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        return next((path.parent for path in known if path), Path(documents))

    def choose_and_open(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in READABLE_SUFFIXES)
        kinds = f"{tr('Документы')} ({patterns});;{tr('Все файлы')} (*)"
        for name in QFileDialog.getOpenFileNames(self._window, tr("Открыть"), str(self.folder()), kinds)[0]:
            self.open(Path(name))

    def choose_target(self, tab: DocumentTab, title: str, suffixes: tuple[str, ...]) -> Path | None:
        stem = tab.file.path.stem if tab.file.path else tab.name.replace("/", "-")
        return self.choose_path(title, self.folder() / stem, suffixes)

    def choose_path(self, title: str, proposed: Path, suffixes: tuple[str, ...]) -> Path | None:
        """`proposed` has no extension; the result has one of `suffixes`."""
        names = {
            ".docx": tr("Документ Word"),
            ".odt": tr("Документ OpenDocument"),
            ".txt": tr("Простой текст"),
        }
        kinds = {f"{names.get(suffix, 'PDF')} (*{suffix})": suffix for suffix in suffixes}
        name, kind = QFileDialog.getSaveFileName(self._window, title, str(proposed), ";;".join(kinds))
        if not name:
            return None
        if (path := Path(name)).suffix.lower() in suffixes:
            return path
        # «Решение от 01.02.2027» has no extension, whatever its dots. The dialog did not check the new name.
        path = path.with_name(path.name + kinds.get(kind, suffixes[0]))
        question = tr("Файл «{name}» уже существует. Заменить его?").format(name=path.name)
        return (
            path
            if not path.exists() or self._ask(question, Answer.Yes | Answer.No, Answer.No) == Answer.Yes
            else None
        )

    def save(self, tab: DocumentTab) -> None:
        if tab.file.path is None:
            _finish_saving(tab)
        if tab.file.path is None:
            return self.save_as(tab)
        tab.keeper.save()

    def save_as(self, tab: DocumentTab, may_export: bool = False) -> None:
        path = self.choose_target(tab, tr("Сохранить как"), (*WRITABLE_SUFFIXES, *[".pdf"] * may_export))
        if path and path.suffix.lower() == ".pdf":
            self.export_pdf(tab, path)
        elif path:
            tab.keeper.save(path)

    def export_pdf(self, tab: DocumentTab, path: Path | None = None) -> None:
        from editor.ui.exporting import export

        if path := path or self.choose_target(tab, tr("Экспорт в PDF"), (".pdf",)):
            document = tab.text.snapshot()
            try:
                export(lambda: document, path)
            except Stopped:
                return None
            except Refusal as refusal:
                return tab.notices.refuse(refusal, "export")
            tab.notices.clear("export")
            self._window.announce(tr("Записан файл «{name}»").format(name=path.name))

    def may_close(self, tab: DocumentTab) -> bool:
        """Offers to save. False when the user cancels, or the save fails."""
        _finish_saving(tab)
        if not tab.text.isModified():
            return True
        self._window.show_tab(tab)
        question = tr("Сохранить изменения в документе «{name}»?").format(name=tab.name)
        answer = self._ask(question, Answer.Save | Answer.Discard | Answer.Cancel, Answer.Save)
        if answer == Answer.Save:
            old_path = tab.file.path
            self.save(tab)
            _finish_saving(tab)
            if old_path not in (None, tab.file.path):  # the notice would vanish with the tab
                self._ask("\n".join(tab.notices.texts()), Answer.Ok, Answer.Ok)
        return answer == Answer.Discard or not tab.text.isModified()

    def _ask(self, question: str, answers: Answer, default: Answer) -> int:
        box = QMessageBox(QMessageBox.Icon.Question, tr("Писарь"), question, answers, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDefaultButton(default)
        if answers & Answer.Discard:
            box.button(Answer.Discard).setText(tr("Не сохранять"))
        answer = box.exec()
        box.deleteLater()
        return answer

    def offer_recovery(self) -> None:
        self.background.run(self._window.recovery.abandoned, self._offer, self._window.notices.refuse)

    def _offer(self, entries: list[Abandoned]) -> None:
        notices = self._window.notices
        if len(entries) > _MOST_OFFERS:
            text = tr("После сбоя остались несохранённые документы: {count}.").format(count=len(entries))
            return notices.tell(
                text, "recovery", {tr("Восстановить все"): lambda: list(map(self._restore, entries))}
            )
        for entry in entries:
            text = tr("Остался несохранённый документ от {time}: «{name}».").format(
                time=f"{entry.saved_at:%d.%m.%Y %H:%M}",
                name=entry.path.name if entry.path else entry.preview[:70],
            )
            buttons = {
                tr("Восстановить"): partial(self._restore, entry),
                tr("Удалить"): partial(self._forget, entry),
            }
            notices.tell(text, str(entry.location), buttons)

    def _restore(self, entry: Abandoned) -> None:
        window = self._window
        try:
            key, file, document = window.recovery.restore(entry)
        except Refusal as refusal:
            return window.notices.refuse(refusal)
        older = [
            tab
            for tab in window.tabs
            if file.path and tab.file.path == file.path and not tab.text.isModified()
        ]
        window.add_tab(document, file, recovery_key=key).text.setModified(True)
        if entry.is_damaged:
            window.current_tab.notices.tell(
                tr("Резервная копия повреждена: восстановлен только текст. Проверьте его.")
            )
        for tab in older:
            window.close_tab(tab)

    def _forget(self, entry: Abandoned) -> None:
        question = tr("Удалить несохранённый документ безвозвратно?")
        if self._ask(question, Answer.Yes | Answer.No, Answer.No) != Answer.Yes:
            return self._offer([entry])
        try:
            self._window.recovery.forget(entry)
        except OSError as error:
            self._window.notices.refuse(as_refusal(error))
