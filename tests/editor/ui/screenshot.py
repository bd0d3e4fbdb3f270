"""Takes the README's picture, with what the model really suggests: python -m tests.editor.ui.screenshot"""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from editor.document.formats import write_document
from editor.document.model import Paragraph, Run
from editor.document.styles import CharStyle, ParagraphStyle, TabStop
from editor.ui.application import open_window, prepare
from editor.ui.view.editor import Move
from tests.editor.ui.clerk import act, type_into

TARGET = Path(__file__).parents[3] / "docs" / "images" / "editor.png"
TYPED = "\nПредставитель ответчика в судебное заседание не явился, о времени и м"


def heading(text):
    return Paragraph([Run(text, CharStyle(bold=True))], ParagraphStyle("center", space_after=4))


def invented_act():
    place = ParagraphStyle(tabs=(TabStop(467.7, "right"),), space_after=6)
    return act(
        Paragraph([Run("Дело №\u00a02-15/2027")], ParagraphStyle("right")),
        heading("РЕШЕНИЕ"),
        heading("Именем Российской Федерации"),
        Paragraph([Run("15 января 2027 года\tг. Тверь")], place),
        "Заволжский районный суд г. Твери в составе председательствующего судьи Орловой Н.П., рассмотрев в "
        "открытом судебном заседании гражданское дело по иску Ивановой Анны Петровны к ООО «Луч» о защите "
        "прав потребителя,",
        heading("УСТАНОВИЛ:"),
        "Иванова А.П. обратилась в суд с иском к ООО «Луч» о взыскании стоимости холодильника, неустойки и "
        "компенсации морального вреда. В обоснование указала, что товар вышел из строя в течение "
        "гарантийного срока, а претензия осталась без ответа.",
        "Истец Иванова А.П. в судебном заседании исковые требования поддержала.",
    )


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(PISAR_HOME=home, QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR="1.5")
        write_document(invented_act(), path := Path(home) / "Решение 2-15-2027.docx")
        prepare(application := QApplication([]))
        window = open_window([path])
        window.resize(1240, 780)
        tab = window.current_tab
        tab.view.set_zoom(110)
        tab.view.editor.move(Move.End)
        while window.worker.status.state not in ("ready", "failed"):
            application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        type_into(tab.view, TYPED)
        while tab.ghost.is_waiting or str(tab.text.word_count()) not in window.status.words.text():
            application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        print(repr(tab.ghost.text))
        tab.view.verticalScrollBar().setValue(0)
        application.processEvents()
        window.grab().save(str(TARGET))
        window.shut_down()


if __name__ == "__main__":
    main()
