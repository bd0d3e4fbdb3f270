"""Random edits of real files in the editor: each result is valid, and undoing them all saves a whole file."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from editor.document.changes import comments, named_styles, revisions, sections
from editor.document.changes.paragraphs import spelled
from editor.document.changes.replacing import replace_everywhere
from editor.document.flat_text import FlatText
from editor.document.formats import parse, read_document, serialise
from editor.document.lists import NUMBERED
from editor.document.model import BODY, Footnote, Paragraph, Run
from editor.ui.text import formatting, search
from editor.ui.text.rich_text import RichText
from editor.ui.text.selection import selected_blocks
from editor.ui.text.tables import new_table
from editor.ui.view.editor import Editor
from ml.refusal import Refusal
from tests.editor.document.conftest import libreoffice  # noqa: F401
from tests.editor.document.edits import findings, random_span, replace_commonest_letter
from tests.editor.document.wholeness import differences

CASES = Path(__file__).parents[2] / "cases/files"
# The validator does not skip what Word marks as ignorable, such as the ids of paragraphs that threads need.
IGNORABLE = re.compile("attribute '(?:para|text)Id'")


def edit(editor, random, clipboard):
    body = editor.text.story(BODY)
    editor.enter(body.story(random.choice([BODY, BODY, *(name for name, _ in body.snapshot().stories())])))
    text, draft = editor.text, body.draft
    span = random_span(draft, random, text.name, reach=(0, 0, 1, 3, 9))
    editor.set_cursor(text.cursor_for(span))

    def cut():
        clipboard[:] = selected_blocks(text, editor.cursor)
        editor.delete()

    edits = [
        lambda: editor.type_text("слово "),
        editor.new_paragraph,
        lambda: editor.new_paragraph(on_new_page=True),
        editor.backspace,
        lambda: editor.delete(word=True),
        cut,
        lambda: clipboard.__setitem__(slice(None), selected_blocks(text, editor.cursor)),
        lambda: editor.insert_blocks(clipboard),
        lambda: editor.insert_blocks(clipboard),
        lambda: editor.insert_blocks([new_table(2, 2, 200.0, editor.char_style)]),
        lambda: editor.insert_blocks([Paragraph([Footnote([Paragraph([Run("сноска")])])])]),
        lambda: editor.change_characters(lambda style: replace(style, bold=not style.bold, size=20.0)),
        lambda: editor.change_paragraphs(lambda style: replace(style, alignment="right", left=20.0)),
        lambda: formatting.toggle_list(text, editor.cursor, NUMBERED),
        lambda: named_styles.apply(draft, span, random.choice(list(named_styles.available(draft.document)))),
        lambda: replace_everywhere(draft, search.pattern_for("e"), lambda _: "ее"),
        lambda: comments.reply(draft, comments.add(draft, span, "Почему?"), "Потому."),
        lambda: text.name == BODY and sections.insert_break(draft, span.start),
        lambda: draft.set_tracking(not draft.document.tracks_changes),
        lambda: revisions.settle(draft, random.random() < 0.5, random.choice([span, None])),
        editor.cycle_case,
        editor.undo,
        editor.redo,
    ]
    if table := editor.table:
        edits += [table.remove_rows, table.remove_columns, table.merge_cells, table.split_cell]
        edits += [lambda: table.insert_row(random.random() < 0.5), lambda: table.insert_column(True)]
    with suppress(Refusal):
        random.choice(edits)()


def edited_and_undone(path, seed, clipboard, steps=25):
    """The edited file. The clipboard goes on to the next one."""
    random, text = Random(f"{path.name}{seed}"), RichText(read_document(path))
    editor = Editor(text)
    for _ in range(steps):
        edit(editor, random, clipboard)
        mirrored = "\u2029".join(map(spelled, text.draft.story().paragraphs))
        assert text.toRawText() == mirrored, path.name
    saved = serialise(text.snapshot(), path.suffix)
    was, now = FlatText(text.snapshot()), FlatText(parse(saved, path.suffix))
    assert "".join(now.text[: now.body_end].split()) == "".join(was.text[: was.body_end].split()), path.name
    # An ODT repeats a header that two sections share.
    assert set(now.text[now.body_end :].split()) == set(was.text[was.body_end :].split()), path.name
    while text.isUndoAvailable():
        editor.undo()
    assert not text.isModified()
    assert differences(path.read_bytes(), serialise(text.snapshot(), path.suffix)) == [], path.name
    return saved


def test_samples_survive_random_editing(application):
    clipboard = []
    for path in sorted(CASES.glob("*.docx")):
        edited_and_undone(path, 0, clipboard)


@pytest.mark.parametrize("step", [10, pytest.param(1, marks=pytest.mark.slow)])
def test_real_files_survive_random_editing(application, shared, tmp_path, step, request):
    paths, clipboard = (
        [path for path in sorted(shared.rglob("*.docx")) if "law" not in path.parts][::step],
        [],
    )
    saved = [tmp_path / f"{number}.docx" for number in range(len(paths))]
    for path, target in zip(paths, saved, strict=True):
        target.write_bytes(edited_and_undone(path, 1, clipboard))
    found = findings(shared, paths + saved)
    news = [
        {each for each in new - old if not IGNORABLE.search(each)}
        for old, new in zip(found, found[len(paths) :], strict=False)
    ]
    assert [(path.name, new) for path, new in zip(paths, news, strict=True) if new] == []
    if step == 1:
        assert all(path.exists() for path in request.getfixturevalue("libreoffice")(saved, "txt"))


@pytest.mark.parametrize("step", [30, pytest.param(1, marks=pytest.mark.slow)])
def test_libreoffices_own_files_survive_random_editing(application, shared, libreoffice, tmp_path, step):  # noqa: F811
    sources = {path.stem: path for path in sorted(shared.rglob("*.docx")) if "law" not in path.parts}
    paths, clipboard = [*shared.rglob("*.odt"), *libreoffice(list(sources.values())[::step], "odt")], []
    saved = [tmp_path / f"{number}.odt" for number in range(len(paths))]
    for path, target in zip(paths, saved, strict=True):
        replace_commonest_letter(path, target)
        target.write_bytes(edited_and_undone(path, 1, clipboard))
    if step == 1:
        assert all(path.exists() for path in libreoffice(saved, "txt"))
