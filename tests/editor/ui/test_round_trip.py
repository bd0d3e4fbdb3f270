"""The model survives being edited, and the incremental layout always equals a fresh one."""

from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QApplication

from editor.document.formats import read_document
from editor.document.lists import NUMBERED
from editor.document.model import Footnote, Paragraph, Run
from editor.ui.pages.geometry import locate
from editor.ui.pages.pagination import Pages
from editor.ui.text import formatting, search
from editor.ui.text.rich_text import RichText
from editor.ui.view import clipboard
from editor.ui.view.page_view import PageView
from tests.editor.ui import samples
from tests.editor.ui.clerk import act, press_on, type_into


@pytest.mark.parametrize("seed", range(25))
def test_a_document_comes_back_as_it_went_in(application, seed):
    document = samples.document(Random(seed))
    assert RichText(document).snapshot() == document


def test_every_real_file_comes_back_as_it_went_in(application, shared):
    paths = sorted((shared / "files").glob("*/*"))
    assert paths
    for path in paths:
        document = read_document(path)
        assert RichText(document).snapshot() == document, path.name


def test_replacing_everything_is_one_undo_step(application):
    first, second = samples.document(Random(3)), samples.document(Random(4))
    text = RichText(first)
    text.replace_all(second)
    assert text.snapshot() == second
    text.undo()
    assert text.snapshot() == first


def test_span_counts_as_the_model_does(application):
    note = Footnote([Paragraph()])
    table = samples.table(Random(1), 1)
    document = act(table, Paragraph([Run("😀 а"), note, Run("б вгд")]))
    text = RichText(document)
    assert text.span(len(list(document.paragraphs())) - 1, 5, 8).selectedText() == "вгд"


def layout_of(pages):
    return [
        (
            [
                (line.text.paragraph.text_of(line.text), line.text.paragraph.setting.label, round(top))
                for line, top in page.lines()
                if not line.text.paragraph.content.is_filler
            ],
            [(note.number, note.part.first, note.part.end) for note in page.notes],
        )
        for page in map(pages.get, range(pages.finish()))
    ]


def random_edit(view, random):
    editor, text = view.editor, view.text
    position = random.randrange(text.characterCount())
    other = min(position + random.choice([0, 0, 3, 200]), text.characterCount() - 1)
    if not any("\udc00" <= text.characterAt(at) <= "\udfff" for at in (position, other)):
        editor.set_cursor(text.between(*random.sample([position, other], 2)))
    if random.random() < 0.3 and not editor.cursor.hasSelection():
        view.show_overlay(" серый текст подсказки" * 4, is_ghost=True)
        view.grab()
        if random.random() < 0.5:
            text.replace(text.between(0, 0), "правка из панели")
        view.show_overlay("", is_ghost=True)
    keys = "Backspace Del Ctrl+Backspace Ctrl+Del Return Shift+Return Tab Up Shift+Down End Home PgDown"
    edits = [
        lambda: type_into(view, 'слово "ст. 5'),
        lambda: [press_on(view, key) for key in random.choices(keys.split(), k=3)],
        lambda: editor.new_paragraph(on_new_page=True),
        lambda: editor.insert_blocks(samples.blocks(random, 3)),
        lambda: editor.change_characters(lambda style: replace(style, size=20)),
        lambda: formatting.toggle_list(text, editor.cursor, NUMBERED),
        lambda: search.replace_everywhere(text, search.pattern_for("истец"), "заявитель"),
        lambda: editor.set_furniture(
            replace(text.furniture, page=replace(view.setup, left=random.choice([50, 90])))
        ),
        lambda: clipboard.cut(editor),
        lambda: clipboard.paste(editor),
        lambda: type_into(view, "я"),
        editor.cycle_case,
        editor.undo,
        editor.redo,
    ]
    if table := editor.table:
        edits += [
            table.remove_rows,
            table.remove_columns,
            table.remove_table,
            table.merge_cells,
            table.split_cell,
        ]
        edits += [
            lambda: table.insert_row(random.random() < 0.5),
            lambda: table.insert_column(random.random() < 0.5),
        ]
    random.choice(edits)()


@pytest.mark.parametrize(
    "seed", [*range(8), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(8, 150))]
)
def test_random_editing_keeps_caches_true_and_undoes_completely(application, qtbot, seed):
    random = Random(seed)
    original = samples.document(random)
    text = RichText(original)
    qtbot.addWidget(view := PageView(text))
    view.resize(900, 700)
    for step in range(30):
        random_edit(view, random)
        if step % 3 == 0:
            view.grab()
            fresh = RichText(text.snapshot())
            assert fresh.snapshot() == text.snapshot()
            assert [c.text for c in text.contents.all()] == [
                text._read_block(n).text for n in range(text.blockCount())
            ]
            assert layout_of(view.pages) == layout_of(Pages(fresh))
            assert locate(view.pages, text.characterCount() - 1)[0].page < view.pages.count
    while text.isUndoAvailable():
        view.editor.undo()
    assert text.snapshot() == original


@pytest.mark.parametrize("seed", range(4))
def test_partial_repaints_leave_the_screen_as_a_whole_one_would(clerk, seed):
    random = Random(seed)
    clerk.show(*samples.blocks(random, 8), "Суд выслушал стороны. " * 9, *samples.blocks(random, 4))
    clerk.window.preferences.change(check_spelling=False)
    clerk.select("стороны")
    clerk.press("Right")
    viewport = clerk.view.viewport()
    for _ in range(30):
        random.choice(
            [
                lambda: clerk.type("слово Щёлк "),
                lambda: clerk.type("у"),
                lambda: clerk.press("Ctrl+Backspace"),
                lambda: clerk.press(random.choice(["Return", "Up", "Ctrl+Z", "Shift+Left", "Ctrl+]"])),
                lambda: clerk.view.show_overlay(" серый текст" * random.choice([0, 1, 9]), is_ghost=True),
            ]
        )()
        QApplication.processEvents()
        QApplication.processEvents()
        area = QRect(viewport.mapTo(clerk.window, QPoint()), viewport.size())
        on_screen = clerk.window.screen().grabWindow(clerk.window.winId()).copy(area).toImage()
        whole = viewport.grab().toImage()
        assert on_screen.convertToFormat(whole.format()) == whole
