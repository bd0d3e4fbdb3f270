"""What a clerk does in a day, done once in the real window."""

import re
import shutil
from collections import Counter
from html import escape
from itertools import chain
from types import SimpleNamespace
from unittest.mock import patch

from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QPushButton, QWidget

from editor.document.formats import READABLE_SUFFIXES
from editor.ui.application import open_window, prepare
from editor.ui.drafting.feature import Drafting
from editor.ui.saver import RECOVERY_DELAY_MS
from editor.ui.tasks import running_tasks
from tests.benchmarks.speed.inputs import QUERY, SENTENCE, peak_megabytes
from tests.benchmarks.speed.stopwatch import Stopwatch
from tests.editor.ui.clerk import Clerk, type_into

_AFTERMATH_S = 0.4  # longer than the pauses after which the window counts words and checks spelling


def is_at_work():
    """Whether a command that the clerk waits for is still running."""
    return any(task.title and task.is_awaiting for task in running_tasks())


class Day(Clerk):
    def __init__(self, window, inputs, watch):
        super().__init__(window, None)
        self.inputs, self.watch = inputs, watch

    desk = property(lambda self: self.window.findChild(Drafting).commands)
    dialog = property(lambda self: QApplication.activeModalWidget())

    def do(self, action, until=None):
        """Outside the stopwatch's tick, so that it goes on ticking under a dialog."""
        state = SimpleNamespace(begun=False, ended=False)

        def run():
            state.begun = True
            self.window.menus.commands.guarded(action)
            state.ended = True

        QTimer.singleShot(0, run)
        yield lambda: state.begun and (until() if until else state.ended and not is_at_work())

    def run(self, name, until=None):
        yield from self.do(self.window.menus.commands.actions[name].trigger, until)

    def is_idle(self):
        return self.view.pages.is_complete and not any(task.is_awaiting for task in running_tasks())

    def rest(self):
        yield self.watch.pause(_AFTERMATH_S)
        while not self.is_idle():
            yield self.watch.pause(0.05)

    def row(self, title, *steps):
        shown = [lambda: not self.view.is_behind]
        yield from self.watch.timed(title, chain(*steps, shown), self.rest())

    def shows(self, kind):
        """By its name: importing the class here would spare the window that work."""
        return lambda: type(self.dialog).__name__ == kind

    def dismiss(self):
        yield from self.do(self.dialog.reject, lambda: not self.dialog)

    def keys(self, text):
        for letter in text:
            yield from self.do(lambda letter=letter: type_into(self.view, letter))
            yield self.watch.pause(0.02)

    def to_file(self, name):
        path = self.inputs.folder / name
        path.unlink(missing_ok=True)
        return path, patch.object(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))

    def open_act(self, path):
        yield from self.do(lambda: self.window.documents.open(path), lambda: self.tab.file.path == path)

    def close_tab(self):
        tab = self.tab
        tab.text.setModified(False)
        yield from self.run("close", lambda: self.tab is not tab)

    def starting(self):
        yield from self.row(
            "Load the model, after the first paint", [lambda: self.window.worker.status.state == "ready"]
        )
        yield from self.row("Open", self.open_act(self.inputs.act))
        yield from self.row("Close", self.close_tab())
        to_end = self.do(lambda: self.editor.move_to(self.tab.text.characterCount() - 1))
        yield from self.row("Open and at once go to the end", self.open_act(self.inputs.act), to_end)

    def opening(self):
        copies = shutil.copytree(
            self.inputs.files, self.window.home / "files"
        )  # opening leaves locks beside them
        paths = sorted(path for path in copies.iterdir() if path.suffix in READABLE_SUFFIXES)
        steps = (step for path in paths for step in (self.open_act(path), self.close_tab()))
        yield from self.row(f"Open and close {len(paths)} real files of six formats", *steps)

    def typing(self):
        yield from self.row("Type a line at the end, 50 keys a second", self.keys("\n" + SENTENCE))
        yield from self.do(lambda: self.editor.move_to(0))
        yield from self.row("Enter at the start", self.keys("\n"))
        yield self.watch.pause(RECOVERY_DELAY_MS / 1000)
        yield from self.rest()
        copies = lambda: [each.stat().st_mtime for each in self.window.home.glob("recovery/*/*.jsonl")]  # noqa: E731
        old = copies()
        yield from self.row(
            "A key, and autosave 2 s later", self.keys("а"), [lambda: copies() not in ([], old)]
        )
        yield from self.row("Save", self.run("save", lambda: not self.tab.text.isModified()))
        bar = self.view.verticalScrollBar()
        yield from self.row("Scroll to the middle", self.do(lambda: bar.setValue(bar.maximum() // 2)))
        yield from self.row("Zoom", self.run("zoom_in"), self.run("zoom_reset"))

    def formatting(self):
        yield from self.do(lambda: self.editor.move_to(self.tab.text.characterCount() - 1))
        yield from self.row("Show and hide the marks", self.run("show_marks"), self.run("show_marks"))
        yield from self.row("Select all", self.run("select_all"))
        for title, name in (
            ("Make all bold", "bold"),
            ("Undo it", "undo"),
            ("Make all larger", "larger"),
            ("Change all the line spacing", "spacing:1.5"),
            ("Format as a court act", "court"),
            ("Undo the formatting", "undo"),
        ):
            yield from self.row(title, self.run(name))

    def pasting(self):
        text = self.text
        yield from self.run("select_all")
        yield from self.row("Cut all", self.run("cut"))
        pasted = lambda: self.tab.text.characterCount() > len(text) * 0.9  # noqa: E731
        yield from self.row("Paste it back", self.run("paste", pasted))
        html = "".join(f"<p>{escape(line)}</p>" for line in text.split("\n"))
        for title, markup in (("Paste it as plain text", ""), ("Paste it as HTML", html)):
            data = QMimeData()
            data.setText(text)
            markup and data.setHtml(markup)
            QApplication.clipboard().setMimeData(data)
            yield from self.run("new")
            yield from self.row(title, self.run("paste", pasted))
            yield from self.close_tab()

    def tabulating(self):
        """A calculation of interest: a row for each 700 characters of the act."""
        cells = ("12.03.2025 – 08.06.2025", "150 000,00", "89", "21,00", "7 680,82")
        row = "".join(f"<td><p>{cell}</p></td>" for cell in cells)
        data = QMimeData()
        data.setHtml(f"<table border=1>{f'<tr>{row}</tr>' * (len(self.text) // 700)}</table>")
        QApplication.clipboard().setMimeData(data)
        yield from self.run("new")
        yield from self.row("Paste a table", self.run("paste"))
        yield from self.do(lambda: self.editor.move_to(10))
        yield from self.row("Type and press Enter in it", self.keys("года\nи далее"))
        yield from self.row("Add a row to it", self.run("row_below"))
        yield from self.row("Undo the row", self.run("undo"))
        yield from self.close_tab()

    def searching(self):
        def find(query):
            self.tab.find_bar.query.setText(query)
            self.tab.find_bar.go(0)

        word = Counter(re.findall(r"\b[а-я]{4,}\b", self.text)).most_common(1)[0][0]
        yield from self.row("Find one letter", self.run("replace"), self.do(lambda: find("о")))
        yield from self.row("Find the commonest word", self.do(lambda: find(word)))
        bar = self.tab.find_bar
        for title, query, replacement in (("it", word, "слово"), ("every space", " ", "\xa0")):
            bar.query.setText(query)
            bar.replacement.setText(replacement)
            yield from self.row(f"Replace {title}", self.do(bar.replace_all))
            yield from self.row(f"Undo replacing {title}", self.run("undo"))
        yield from self.do(bar.dismiss)
        yield from self.keys(" аппеляция ")
        yield from self.row(
            "Spell-check all (F7)", self.run("next_misspelling", QApplication.activePopupWidget)
        )
        yield from self.do(QApplication.activePopupWidget().close)
        yield from self.row("Statistics", self.run("statistics", lambda: self.dialog))
        yield from self.dismiss()

    def printing(self):
        path, chosen = self.to_file("exported.pdf")
        with chosen:
            yield from self.row("Export to PDF", self.run("export_pdf", path.exists))
        yield from self.row("Print preview", self.run("preview", lambda: self.dialog))
        yield from self.dismiss()
        path, _ = self.to_file("printed.pdf")

        def print_to_file(dialog):
            dialog.printer().setOutputFileName(str(path))
            return QPrintDialog.DialogCode.Accepted

        with patch.object(QPrintDialog, "exec", print_to_file):
            yield from self.row(
                "Print to a file", self.run("print", lambda: path.exists() and not is_at_work())
            )
        assert path.stat().st_size

    def carding(self):
        yield from self.close_tab()
        yield from self.open_act(self.inputs.act)
        yield from self.rest()
        card = lambda: self.panel_content("CardPanel")  # noqa: E731
        yield from self.row("Show the case card", self.run("toggle_card", lambda: card() and card().lines))
        parties = self.desk.case.card.parties
        text = self.text
        mentions = lambda at: text.count(parties[at].name[:5]) if parties[at].person else 0  # noqa: E731
        index = max(range(len(parties)), key=mentions)

        def rename():
            line = card().lines[f"party:{index}"][0]
            line.selectAll()
            type_into(line, "Кравец Лев Ильич\n")

        edits = self.tab.text.edits
        yield from self.row("Rename a party on it", self.do(rename, lambda: self.tab.text.edits != edits))
        yield from self.row("Undo the renaming", self.run("undo"))
        yield from self.row(
            "Insert an autotext", self.do(lambda: self.desk.fields.insert("[Судья, кратко] "))
        )
        yield from self.run("toggle_card")
        check = lambda: self.panel_content("CheckPanel")  # noqa: E731
        is_checked = lambda: check() and check().is_current  # noqa: E731
        yield from self.row("Check", self.run("check", is_checked))
        yield from self.row("Type with the check open", self.keys("суд"), [is_checked])
        yield from self.do(check().parentWidget().hide)

    def publishing(self):
        yield from self.row("Depersonalise: preview", self.run("publish", self.shows("PublicationForm")))
        form = self.dialog
        group = form.tree.topLevelItem(0)
        yield from self.row(
            "Depersonalise: leave a name", self.do(lambda: group.setCheckState(0, Qt.CheckState.Unchecked))
        )
        path, chosen = self.to_file("published.docx")
        with chosen:
            yield from self.row("Depersonalise: write", self.do(form.accept, lambda: not self.dialog))
        assert path.exists()

    def drafting(self):
        tab = self.tab
        yield from self.row("Template gallery", self.run("from_template", self.shows("Gallery")))
        yield from self.row("New from a template", self.do(self.dialog.accept, lambda: self.tab is not tab))
        yield from self.close_tab()
        yield from self.row(
            "New from sample: list the archive", self.run("from_sample", self.shows("SourceForm"))
        )
        form = self.dialog
        yield from self.row(
            "New from sample: search it",
            self.do(lambda: (form.query.setText(QUERY), form.search()), lambda: not form.tasks.running()),
        )
        asks_names = lambda: self.dialog and self.dialog.findChild(QWidget, "party:0")  # noqa: E731
        take = form.findChild(QPushButton, "opened").click
        yield from self.row("New from sample: read the act", self.do(take, asks_names))
        yield from self.row(
            "New from sample: write", self.do(self.dialog.accept, lambda: self.tab is not tab)
        )
        yield from self.close_tab()
        path, chosen = self.to_file("template.docx")
        with chosen:
            yield from self.row("Save as a template", self.run("save_as_template", path.exists))

    def rephrasing(self):
        yield from self.do(lambda: self.editor.move_to(0))
        yield from self.do(lambda: self.editor.insert_text(SENTENCE))
        yield from self.keys("\n")
        yield from self.do(lambda: self.editor.move_to(5))
        answered = lambda: self.dialog and self.dialog.wordings  # noqa: E731
        yield from self.row("Rephrase", self.run("rephrase", answered))
        yield from self.dismiss()

    def archiving(self):
        panel = lambda: self.panel_content("ArchivePanel")  # noqa: E731
        listed = lambda: panel() and panel().found and not panel().tasks.running()  # noqa: E731
        yield from self.row("Archive: acts like this one", self.run("archive", listed))
        panel().query.setText(QUERY)
        yield from self.row("Archive: search", self.do(panel().search, listed))
        edits = self.tab.text.edits
        insert = self.do(panel().insert_passage, lambda: self.tab.text.edits != edits)
        yield from self.row("Archive: insert a passage", insert)
        yield from self.run("archive")
        settings = lambda: self.window.findChild(QDialog, "settings")  # noqa: E731
        yield from self.row("Open the settings", self.run("settings", lambda: settings() and settings().page))
        counted = lambda: (page := settings().made.get("Архив")) and page.overview.total.text()  # noqa: E731
        yield from self.row(
            "Archive: count by kind and year", self.do(lambda: self.window.open_settings("Архив"), counted)
        )
        intake = settings().page.intake
        add = self.do(lambda: intake.add([self.inputs.files]), lambda: not intake.job.is_running)
        yield from self.row("Archive: add a folder of real files", add)
        yield from self.do(settings().reject)
        yield from self.row(
            "Type with the changed archive", self.keys(" Суд"), [lambda: not self.tab.ghost.is_waiting]
        )

    def arranging(self):
        outline = lambda: self.panel_content("OutlinePanel")  # noqa: E731
        yield from self.row("Show the outline", self.run("outline", lambda: outline() and outline().parts))
        go_to_last = self.do(lambda: outline().go(len(outline().parts) - 1), lambda: not running_tasks())
        yield from self.row("Go to the last part", go_to_last)
        yield from self.run("outline")
        tab = self.tab
        yield from self.run("new")
        yield from self.do(lambda: self.window.show_tab(tab))
        yield from self.row("Side by side, and back", self.run("side_by_side"), self.run("side_by_side"))
        yield from self.row("Tear the tab off, and back", self.run("tear_off"), self.run("tear_off"))

    def comparing(self):
        yield from self.run("save", lambda: not self.tab.saver.is_saving)
        yield from self.keys(" Суд ")
        tab, panel = self.tab, lambda: self.panel_content("VersionsPanel")
        yield from self.row(
            "List the versions", self.run("versions", lambda: panel() and panel().list.count())
        )
        yield from self.row("Compare with a version", self.do(panel().compare, lambda: self.tab is not tab))
        yield from self.close_tab()
        yield from self.do(lambda: self.window.show_tab(tab), lambda: not panel().tasks.running())
        edits = tab.text.edits
        yield from self.row("Restore a version", self.do(panel().restore, lambda: tab.text.edits != edits))

    def script(self, parts):
        yield from self.starting()
        for part in parts:
            yield from getattr(self, part)()


PARTS = (
    *("opening", "typing", "formatting", "pasting", "tabulating", "searching", "printing"),
    *("carding", "publishing", "drafting", "rephrasing", "archiving", "arranging", "comparing"),
)


def measure_day(inputs, busy_machine=False, parts=None):
    """The timings by title, and the peak memory."""
    prepare(application := QApplication([]))
    window, watch = open_window([]), Stopwatch(busy_machine)
    try:
        watch.play(Day(window, inputs, watch).script(parts or PARTS))
    finally:
        window.shut_down()
        application.clipboard().clear()
    return watch.timings, peak_megabytes()
