"""A box for choosing a font."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QComboBox


class FontBox(QComboBox):
    """Lists the system's fonts only when opened, which keeps the start quick."""

    def __init__(self) -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, maxVisibleItems=20)

    def showPopup(self) -> None:
        current = self.currentText()
        self.clear()
        self.addItems(
            sorted(
                {current, "Times New Roman", *QFontDatabase.families(QFontDatabase.WritingSystem.Cyrillic)}
            )
        )
        self.setCurrentIndex(self.findText(current))
        super().showPopup()
