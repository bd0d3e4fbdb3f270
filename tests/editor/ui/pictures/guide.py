"""The guide's screenshots."""

from PySide6.QtCore import QRect
from PySide6.QtTest import QTest

from editor.document.court import apply_court_formatting
from editor.document.file import DocumentFile
from editor.document.formats import write_document
from editor.ui.drafting import Drafting
from editor.ui.help.contents import FOLDER
from editor.ui.learning.feature import Learning
from tests.editor.drafting.acts import DECISION, changed, document
from tests.editor.ui.drafting.test_drafting_window import BENCH, enter, findings, in_turn
from tests.editor.ui.pictures.studio import COUNTED_MS, compress


def _shoot(widget, name, area=None):
    QTest.qWait(COUNTED_MS)
    picture = widget.grab(area or widget.rect())
    frame = ("-bordercolor", "#b8bec8", "-border", "2")
    compress([(picture, 0)], FOLDER / "images" / f"{name}.png", *frame, "-colors", "128")


def _shoot_below_toolbar(clerk, name):
    """The toolbar needs a window so wide that its text could not be read in the guide."""
    window = clerk.window
    window.statusBar().clearMessage()
    top = window.centralWidget().y()
    _shoot(window, name, QRect(0, top, window.width(), window.height() - top))


def _desk(clerk):
    return clerk.window.findChild(Drafting).desk


def _open(clerk, text):
    tab = clerk.window.add_tab(apply_court_formatting(document(text)), DocumentFile(), "Решение 2-88-2026")
    _desk(clerk).case.wait()
    return tab


def suggestion(clerk):
    clerk.window.resize(900, 560)
    clerk.command("lesson")
    assert clerk.settle()
    clerk.view.verticalScrollBar().setValue(50)
    _shoot_below_toolbar(clerk, "suggestion")


def template_and_card(clerk):
    def choose(gallery):
        gallery.resize(900, 500)
        _shoot(gallery, "templates")

    clerk.window.resize(1000, 720)
    clerk.command("from_template", choose)
    case = {"value:Номер дела": "2-15/2027", "value:Дата": "15.01.2027"}
    enter(clerk, _desk(clerk), BENCH | case | {"party:4": "Иванова Анна Петровна", "party:5": "ООО «Луч»"})
    clerk.tab.setFocus()
    clerk.view.set_zoom(72)
    clerk.editor.move_to(0)
    clerk.view.verticalScrollBar().setValue(0)
    _shoot_below_toolbar(clerk, "card")


def check(clerk):
    text = changed("двадцать восемь", "двадцать семь", changed("не явился", "не явилась"))
    clerk.window.resize(960, 600)
    _open(clerk, changed("Лаптевой Веры Сергеевны", "Лаптевой Веры Семеновны", text)).view.set_zoom(76)
    assert len(findings(clerk, _desk(clerk))) == 3
    _desk(clerk).check_panel.list.setCurrentRow(0)
    clerk.view.verticalScrollBar().setValue(200)
    _shoot_below_toolbar(clerk, "check")


def publication(clerk):
    def look(form):
        form.resize(940, 600)
        _shoot(form, "publication")

    _open(clerk, DECISION)
    in_turn(clerk, "publish", look)


def archive(clerk):
    (folder := clerk.window.home / "Акты").mkdir()
    for number in range(84, 89):
        text = DECISION.replace("2-88/", f"2-{number}/")
        write_document(document(text), folder / f"Решение 2-{number}-2026.docx")
    clerk.command("settings")
    settings = clerk.window.findChild(Learning).settings
    settings.resize(900, 520)
    settings.tabs.setCurrentWidget(page := settings.archive)
    page.intake.add([folder])
    clerk.wait(lambda: page.acts.model().rowCount() == 5)
    page.query.setText("свидетель передавала деньги")
    clerk.wait(lambda: page.preview.textCursor().hasSelection())
    _shoot(settings, "archive")


SCENES = (suggestion, template_and_card, check, publication, archive)
