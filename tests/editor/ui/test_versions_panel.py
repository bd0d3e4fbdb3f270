"""Versions of a file, and comparing documents."""

import pytest
from PySide6.QtWidgets import QPushButton

from editor.document.changes.draft import Draft
from editor.document.changes.revisions import list_revisions, settle
from editor.document.formats import read_document, write_document
from editor.ui.settings import feature as settings
from editor.ui.versions import feature
from editor.ui.versions.panel import VersionsPanel
from tests.editor.ui.clerk import act


@pytest.fixture
def path(clerk, tmp_path):
    feature.install(clerk.window)
    write_document(act("Взыскать 7 200 руб."), path := tmp_path / "акт.docx")
    clerk.open(path)
    return path


@pytest.fixture
def panel(clerk, path):
    """After one save, with the version that Word had written chosen."""
    clerk.select("7 200")
    clerk.type("3")
    clerk.save()
    clerk.command("versions")
    clerk.finish()
    return clerk.window.findChild(VersionsPanel)


def both_sides(document):
    """The text with every change rejected, and with every change accepted."""
    assert list_revisions(document)
    drafts = Draft(document), Draft(document)
    for accept, draft in enumerate(drafts):
        settle(draft, bool(accept))
    return [draft.document.text() for draft in drafts]


def test_a_version_is_restored_as_one_step_that_leaves_the_file_until_it_is_saved(clerk, panel, path):
    original = clerk.window.versions.of(path)[1].path.read_bytes()
    assert (panel.list.count(), panel.list.currentRow()) == (2, 1)
    clerk.press_button(panel, "Восстановить")
    clerk.finish()
    assert (clerk.text, read_document(path).text()) == ("Взыскать 7 200 руб.", "Взыскать 3 руб.")
    clerk.press("Ctrl+Z")
    assert clerk.text == "Взыскать 3 руб."
    clerk.press("Ctrl+Y")
    clerk.save()
    clerk.finish()
    assert read_document(path).text() == "Взыскать 7 200 руб." and panel.list.count() == 3
    assert clerk.window.versions.of(path)[2].path.read_bytes() == original


def test_a_version_is_compared_in_a_new_document(clerk, panel):
    tab = clerk.tab
    clerk.press_button(panel, "Сравнить")
    clerk.finish()
    assert both_sides(clerk.document) == ["Взыскать 7 200 руб.", "Взыскать 3 руб."]
    assert clerk.tab is not tab and clerk.tab.file.path is None and not tab.text.isModified()


def test_versions_can_be_deleted_and_turned_off(clerk, panel, path, home, questions):
    settings.install(clerk.window)
    clerk.press_button(panel, "Удалить все…")
    clerk.finish()
    assert clerk.settings_page("Версии файлов").taken.text().startswith("Сейчас версий: 0")
    clerk.window.preferences.change(versions_megabytes=0)
    clerk.save(path.with_name("другой.docx"))
    assert not list(home.glob("versions/*"))


def test_a_save_succeeds_when_no_version_can_be_kept(clerk, path, home):
    (home / "versions").write_text("")
    clerk.type("Не ")
    clerk.save()
    assert read_document(path).text().startswith("Не ") and "список версий" in clerk.tab.notices.texts()[0]


def test_two_files_are_compared_and_equal_ones_are_called_equal(clerk, path, tmp_path):
    def compare_with(old):
        def choose(form):
            assert not any(
                each.isEnabled() for each in form.findChildren(QPushButton) if each.text() == "Сравнить"
            )
            form.old.take(old)

        clerk.command("compare_files", choose)
        clerk.finish()

    compare_with(path)
    assert "различий нет" in clerk.tab.notices.texts()[0]
    compare_with(tmp_path / "нет.docx")
    assert "нет.docx" in clerk.window.notices.texts()[0]
    write_document(act("Взыскать 100 руб."), old := tmp_path / "старый.odt")
    compare_with(old)
    assert both_sides(clerk.document) == ["Взыскать 100 руб.", "Взыскать 7 200 руб."]


def test_an_act_is_compared_with_its_sample(clerk, path):
    assert not clerk.window.menus.commands.actions["compare_with_sample"].isEnabled()
    clerk.window.open_document(
        act("Иск Петрова"), prepare=lambda tab: setattr(tab, "sample", lambda: act("Иск Сомова"))
    )
    clerk.command("compare_with_sample")
    assert both_sides(clerk.document) == ["Иск Сомова", "Иск Петрова"]
