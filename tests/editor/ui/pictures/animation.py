"""The README's animation. Its clerk presses keys by the rule of the benchmarks; only the pace is staged."""

from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtTest import QTest

from editor.document.file import DocumentFile
from editor.ui.help.lesson import sample_act
from editor.ui.theme import LIGHT
from editor.ui.view.editor import Move
from ml.evaluation.clerk import _spend_key
from tests.editor.ui.pictures.studio import COUNTED_MS, compress

TARGET = Path(__file__).parents[4] / "docs" / "images" / "typing.gif"
TYPED = (
    "\nПредставитель ответчика в судебное заседание не явился, о времени и месте рассмотрения дела извещен "
    "надлежащим образом."
    "\nВыслушав Иванову А.П., исследовав материалы дела, суд приходит к следующему."
    "\nХолодильник сломался в течение гарантийного срока."
)
_LETTER_MS, _READING_MS, _END_MS = 180, 900, 3500


def _count(keys, characters):
    return f"Keys pressed: {keys}   Characters: {characters}"


def _frame(clerk, key, caption):
    """The window, with the key about to be pressed and the count drawn over its foot."""
    picture = clerk.window.grab()
    area = QRectF(clerk.window.width() / 2 - 250, clerk.window.height() - 88, 500, 44)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(LIGHT.text))
        painter.drawRoundedRect(area, 8, 8)
        cap = QRectF(area.left() + 6, area.top() + 6, 100, 32)
        painter.setBrush(QColor(LIGHT.accent if key in ("Tab", "Ctrl+→") else LIGHT.faint))
        painter.drawRoundedRect(cap, 5, 5)
        font = painter.font()
        font.setPixelSize(18)
        painter.setFont(font)
        painter.setPen(Qt.GlobalColor.white)
        painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, key)
        painter.drawText(area.adjusted(cap.width(), 0, 0, 0), Qt.AlignmentFlag.AlignCenter, caption)
    return picture


def typing(clerk):
    act = sample_act()
    del act.blocks[-1]
    clerk.window.resize(1200, 700)
    clerk.window.add_tab(act, DocumentFile(), "Решение 2-15-2027").view.set_zoom(120)
    clerk.editor.move(Move.End)
    QTest.qWait(COUNTED_MS)
    clerk.view.verticalScrollBar().setValue(95)
    frames, done = [], 0
    while done < len(TYPED):
        ghost = clerk.settle()
        taken, _ = _spend_key(ghost, TYPED[done:])
        key = "Tab" if taken == len(ghost) > 1 else "Ctrl+→" if taken > 1 else TYPED[done]
        QTest.qWait(200)
        name = {"\n": "Enter", " ": "Space"}.get(key, key)
        caption = _count(len(frames), done)
        frames.append((_frame(clerk, name, caption), _READING_MS if taken > 1 else _LETTER_MS))
        clerk.press(key.replace("→", "Right")) if taken > 1 else clerk.type(key)
        done += taken
    clerk.tab.ghost.dismiss()
    QTest.qWait(COUNTED_MS)
    assert clerk.text == act.text() + TYPED
    print(caption := _count(len(frames), done))
    frames.append((_frame(clerk, "✓", caption), _END_MS))
    compress(frames, TARGET, "-resize", "1200", "+remap", "-loop", "0", "-layers", "optimize")
