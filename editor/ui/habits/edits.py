"""AutoCorrect and the layout fix, as edits at the caret."""

from dataclasses import replace

from editor.document.changes.change import Place, Span
from editor.document.changes.draft import TextEdit
from editor.document.changes.paragraphs import FinalOffsets, sliced
from editor.document.lists import NUMBERED
from editor.document.model import BODY, Paragraph
from editor.document.styles import Numbering
from editor.ui.habits.corrections import LIST_START, corrections
from editor.ui.habits.layouts import in_other_layout, mistyped_start
from editor.ui.text import formatting
from editor.ui.text.rich_text import RichText
from editor.ui.text.selection import selected_spans
from editor.ui.view.editor import Editor

_EMPTY_LINES_CROSSED = 5


def _text_before(text: RichText, place: Place) -> str:
    return Paragraph(sliced(text.paragraph_at(place.paragraph), 0, place.offset)).text()


def _letter_edits(text: RichText, number: int, letters: dict[int, str]) -> list[TextEdit]:
    """By offsets in the paragraph's final text. One letter at a time, so that each keeps its look."""
    offsets = FinalOffsets(text.paragraph_at(number))
    spans = {at: (Place(number, each) for each in offsets.span(at, at + 1)) for at in letters}
    return [TextEdit(Span(text.name, *spans[at]), letter) for at, letter in letters.items()]


def _paragraph_above(text: RichText, number: int) -> str | None:
    style = text.paragraph_at(number).style
    is_in_cell = len(text.draft.story(text.name).paths[number]) > 1
    if is_in_cell or style.numbering or text.name != BODY or style.alignment in ("center", "right"):
        return None
    above = (text.contents[at].text for at in range(number - 1, max(-1, number - _EMPTY_LINES_CROSSED), -1))
    return next((each for each in above if each.strip()), "")


def correct(editor: Editor) -> None:
    text = editor.text
    if text.characterAt(editor.cursor.position() - 1).isalnum():
        return
    place = text.place_of(editor.cursor.position())
    typed = _text_before(text, place)
    if (start := LIST_START.fullmatch(typed)) and not editor.paragraph_style.numbering:
        levels = (replace(NUMBERED[0], template=f"%1{start[1]}"), *NUMBERED[1:])
        numbering = Numbering(formatting.unused_list_id(text), levels)
        with editor.correcting():
            text.draft.edit_text([TextEdit(Span(text.name, Place(place.paragraph, 0), place), "")])
            formatting.change_paragraphs(
                text, editor.cursor, lambda style: replace(style, numbering=numbering)
            )
    elif fixes := corrections(typed, _paragraph_above(text, place.paragraph)):
        with editor.correcting():
            text.draft.edit_text(_letter_edits(text, place.paragraph, dict(fixes)))


def fix_layout(editor: Editor) -> None:
    """Of the selection, or else of the last words before the caret."""
    text, edits = editor.text, list[TextEdit]()
    for _, start, end in selected_spans(text, editor.cursor):
        for number in range(start.paragraph, end.paragraph + 1):
            whole = text.paragraph_at(number).text()
            typed = _text_before(text, end) if number == end.paragraph else whole
            if editor.cursor.hasSelection():
                first = len(_text_before(text, start)) if number == start.paragraph else 0
            else:
                first = mistyped_start(typed)
            meant = enumerate(in_other_layout(typed[first:]), first)
            edits += _letter_edits(text, number, {at: letter for at, letter in meant if letter != whole[at]})
    with editor.editing():
        text.draft.edit_text(_joined(edits))


def _joined(edits: list[TextEdit]) -> list[TextEdit]:
    """A word is one change when changes are tracked, and not one for each letter."""
    joined: list[TextEdit] = []
    for edit in edits:
        if joined and (last := joined[-1]).span.end == edit.span.start:
            joined[-1] = TextEdit(last.span._replace(end=edit.span.end), last.text + edit.text)
        else:
            joined.append(edit)
    return joined
