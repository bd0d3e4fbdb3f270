"""Questions that need an answer before a command can go on."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from editor.ui.translation import tr

Answer = QMessageBox.StandardButton


def ask(parent: QWidget, question: str, answers: Answer, default: Answer) -> int:
    box = QMessageBox(QMessageBox.Icon.Question, tr("Писарь"), question, answers, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(default)
    if answers & Answer.Discard:
        box.button(Answer.Discard).setText(tr("Не сохранять"))
    answer = box.exec()
    box.deleteLater()
    return answer


def confirm(parent: QWidget, question: str) -> bool:
    return ask(parent, question, Answer.Yes | Answer.No, Answer.No) == Answer.Yes


def choose_path(parent: QWidget, title: str, proposed: Path, suffixes: tuple[str, ...]) -> Path | None:
    """`proposed` has no extension; the result has one of `suffixes`."""
    names = {".docx": tr("Документ Word"), ".odt": tr("Документ OpenDocument"), ".txt": tr("Простой текст")}
    kinds = {f"{names.get(suffix, suffix[1:].upper())} (*{suffix})": suffix for suffix in suffixes}
    name, kind = QFileDialog.getSaveFileName(parent, title, str(proposed), ";;".join(kinds))
    if not name:
        return None
    if (path := Path(name)).suffix.lower() in suffixes:
        return path
    # «Решение от 01.02.2027» has no extension, whatever its dots. The dialog did not check the new name.
    path = path.with_name(path.name + kinds.get(kind, suffixes[0]))
    question = tr("Файл «{name}» уже существует. Заменить его?").format(name=path.name)
    return path if not path.exists() or confirm(parent, question) else None
