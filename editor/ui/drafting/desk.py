"""The commands of the «Акт» menu, and the two panels."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

import shiboken6
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDockWidget

from editor.case.card.case import CaseFile
from editor.case.card.model import Card
from editor.document import formats
from editor.document.model import Document
from editor.drafting.case_store import read_profile, write_profile
from editor.drafting.rewriting.sample import Sample, as_template, new_from_sample
from editor.drafting.templates.autotext import Autotext, read_autotexts
from editor.drafting.templates.library import own_folder
from editor.home.folder import user_home
from editor.law.files import editable_folder
from editor.ui.background import Background
from editor.ui.document_tab import DocumentTab
from editor.ui.drafting import tools
from editor.ui.drafting.autotext_dialog import AutotextForm
from editor.ui.drafting.card_panel import CardPanel
from editor.ui.drafting.check_panel import CheckPanel
from editor.ui.drafting.fields import Fields
from editor.ui.drafting.gallery import Gallery, open_folder
from editor.ui.drafting.open_case import OpenCase
from editor.ui.drafting.sample_dialogs import SourceForm, ask_successors
from editor.ui.exporting import export
from editor.ui.main_window import MainWindow
from editor.ui.translation import tr
from editor.ui.waiting import Waiting, wait_for
from ml.facts.amounts import write_amount
from ml.refusal import Refusal


class Desk(QObject):
    def __init__(self, window: MainWindow, background: Background) -> None:
        super().__init__(window)
        self._window, self._background, self._home = window, background, user_home()
        self._guarded = window.menus.commands.guarded
        self._autotexts: list[Autotext] = []
        self._next_case: CaseFile | None = None  # of the document that is being opened
        self._on_panel: OpenCase | None = None
        self.card_panel, self.check_panel = CardPanel(), CheckPanel(self._home, background, lambda: self.case)
        self._card_dock = window.add_panel(tr("Карточка дела"), self.card_panel)
        self._check_dock = window.add_panel(tr("Проверка"), self.check_panel)
        window.tabifyDockWidget(self._card_dock, self._check_dock)
        self.card_panel.edited.connect(lambda card: self._guarded(lambda: self._card_edited(card)))
        self.card_panel.value_entered.connect(lambda name: self.fields.reveal(name))
        self.card_panel.reading_wanted.connect(lambda: self._guarded(self.case.read_from_text))
        self.card_panel.remembering_wanted.connect(lambda: self._guarded(self._remember))
        for tab in window.tabs:
            self._attach(tab)
        window.tab_opened.connect(self._attach)
        window.current_tab_changed.connect(self._follow_tab)
        self._follow_tab()
        self._guarded(self._read_autotexts)

    @property
    def case(self) -> OpenCase:
        return self._window.current_tab.findChildren(OpenCase)[0]

    @property
    def fields(self) -> Fields:
        return self.case.findChildren(Fields)[0]

    def _attach(self, tab: DocumentTab) -> None:
        known, self._next_case = self._next_case, None
        case = OpenCase(tab, self._home, self._background, known)
        Fields(case, lambda: self._autotexts, self._guarded)
        case.changed.connect(self._show_card)
        case.changed.connect(self.check_panel.run_soon)
        tab.text.blocks_changed.connect(self.check_panel.run_soon)

    def _follow_tab(self) -> None:
        self.card_panel.finish_editing()
        self._on_panel = self.case
        self._show_card()
        if self.check_panel.isVisible():
            self.check_panel.run()

    def _show_card(self) -> None:
        if self._on_panel:
            self.card_panel.show_card(self._on_panel.card)

    def _card_edited(self, card: Card) -> None:
        """Whom the clerk enters as the court or the bench goes into the profile."""
        if self._on_panel and shiboken6.isValid(self._on_panel):
            old = self.card_panel.card
            self._on_panel.set_card(card)
            entered = tuple(
                party for party in card.profile().parties if party.name and party not in old.parties
            )
            if entered or card.profile().values != old.profile().values:
                write_profile(self._home, replace(card, parties=entered).over(read_profile(self._home)))

    def _remember(self) -> None:
        write_profile(self._home, self.case.card)
        self._window.announce(tr("Суд и состав будут подставляться в новые акты"))

    def _read_autotexts(self) -> None:
        self._autotexts = read_autotexts(self._home)

    def _open(self, document: Document, title: str, case: CaseFile) -> None:
        self._next_case = case
        self._window.open_document(document, title)
        self.case.wait()
        self._raise(self._card_dock)
        self.card_panel.focus_first_blank()
        self._window.announce(tr("Заполните карточку. В тексте F2 ведёт к следующему полю"))

    def _raise(self, dock: QDockWidget) -> None:
        dock.show()
        dock.raise_()

    def from_template(self) -> None:
        self.case.wait()
        gallery = Gallery(self._window, self._home, read_profile(self._home), self.case.card)
        if gallery.ask() and gallery.chosen:
            template, document, case = gallery.chosen
            self._open(document, template.title, case)

    def from_sample(self) -> None:
        window, text = self._window, self._window.current_tab.text
        source = SourceForm(
            window, self._home, window.documents.folder(), None if text.isEmpty() else text.snapshot()
        )
        if source.ask():
            with Waiting(tr("Акт читается…")) as waiting:
                sample = Sample(waiting.result_of(source.reader()))
                cast = waiting.result_of(lambda: [party for party, _ in sample.cast])
            if (successors := ask_successors(window, cast, read_profile(self._home))) is not None:
                document, case = wait_for(
                    tr("Составляется новый акт…"), partial(new_from_sample, sample, successors, self._home)
                )
                self._open(document, "", case)

    def save_as_template(self) -> None:
        self.case.wait()
        own_folder(self._home).mkdir(parents=True, exist_ok=True)
        if path := self._ask_path(
            tr("Сохранить как шаблон"), own_folder(self._home) / tr("Шаблон"), (".docx",)
        ):
            export(partial(as_template, self.case.tab.text.snapshot(), self.case.case, self._home), path)
            buttons = {tr("Открыть шаблон"): lambda: self._window.documents.open(path)}
            note = tr(
                "Шаблон «{name}» сохранён. Имена, даты и суммы заменены в нём полями; прочитайте остальной "
                "текст."
            )
            self.case.tab.notices.tell(note.format(name=path.stem), "template", buttons)

    def _ask_path(self, title: str, proposed: Path, suffixes: tuple[str, ...]) -> Path | None:
        path = self._window.documents.choose_path(title, proposed, suffixes)
        if path and any(
            tab.file.path and formats.same_file(tab.file.path, path) for tab in self._window.tabs
        ):
            raise Refusal("«{name}» — исходный файл: укажите для результата другое имя.", name=path.name)
        return path

    def toggle_card(self) -> None:
        if self._card_dock.isVisible() and self._card_dock.x() >= 0:  # one behind another tab is moved away
            self.card_panel.finish_editing()
            self._card_dock.hide()
            return self._window.current_tab.setFocus()
        self.case.list_new_fields()
        self._raise(self._card_dock)
        self.card_panel.focus_first_blank()

    def next_field(self, forward: bool = True) -> None:
        tab = self._window.current_tab
        if self.card_panel.isAncestorOf(self._window.focusWidget()):  # the card is done: start from the top
            tab.view.editor.move_to(0)
        tab.setFocus()
        if not self.fields.go(forward):
            self._window.announce(tr("Незаполненных полей нет"))

    def previous_field(self) -> None:
        self.next_field(forward=False)

    def insert_field(self) -> None:
        if field := tools.ask_field(self._window, self.case.card):
            self.fields.insert(str(field))

    def edit_autotexts(self) -> None:
        selected = self.case.tab.view.editor.cursor.selectedText()
        form = AutotextForm(
            self._window, self._home, read_autotexts(self._home), re.sub("[\u2028\u2029]", "\n", selected)
        )
        if form.ask():
            self._read_autotexts()
            if form.to_insert:
                self.fields.insert(form.to_insert)

    def sum_in_words(self) -> None:
        tools.put_sum_in_words(self._window, self.case.tab.view.editor)

    def state_duty(self) -> None:
        self.card_panel.finish_editing()
        self.case.wait()
        form, card = tools.DutyForm(self._window, self._home, self.case.card), self.case.card
        if form.ask() and form.duty:
            amount, use = form.duty.amount, form.values()["use"]
            if use == "card":
                return self.case.set_card(
                    replace(card, values={**card.values, "Госпошлина": write_amount(amount)})
                )
            text = (
                write_amount(amount, with_words=True)
                if use == "sum"
                else f"{form.duty.working} = {write_amount(amount)}"
            )
            self.case.tab.view.editor.insert_text(text)

    def check(self) -> None:
        self.card_panel.finish_editing()
        self._raise(self._check_dock)
        self.check_panel.run()

    def open_legal_data(self) -> None:
        open_folder(editable_folder(self._home))
