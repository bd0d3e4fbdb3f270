"""Cut, copy and paste."""

import os
from dataclasses import replace

from PySide6.QtCore import QBuffer, QIODevice, QMimeData
from PySide6.QtGui import QGuiApplication, QImage

from editor.document.model import Block, Document, Picture
from editor.ui.text.html import html_of
from editor.ui.text.selection import selected_blocks
from editor.ui.view.editor import Editor

_OWN_TYPE = "application/x-pisar-copy"
# What was last copied here, so that it is pasted whole. The clipboard holds only its key.
_last_copy: dict[bytes, list[Block]] = {}


def copy(editor: Editor) -> None:
    if not editor.cursor.hasSelection():
        return
    blocks, key, data = selected_blocks(editor.text, editor.cursor), os.urandom(16), QMimeData()
    _last_copy.clear()
    _last_copy[key] = blocks
    data.setData(_OWN_TYPE, key)
    data.setText(Document(blocks).text())
    data.setHtml(html_of(blocks))
    QGuiApplication.clipboard().setMimeData(data)


def cut(editor: Editor) -> None:
    if editor.cursor.hasSelection():
        copy(editor)
        editor.delete()


def paste(editor: Editor, plain: bool = False) -> None:
    if data := QGuiApplication.clipboard().mimeData():
        insert_data(editor, data, plain)


def insert_data(editor: Editor, data: QMimeData, plain: bool = False) -> None:
    """Text from other programs takes the formatting at the caret."""
    from editor.document.paste import blocks_from_html, blocks_from_text  # the HTML parser is slow to import

    char, paragraph = (
        replace(editor.char_style, link=""),
        replace(editor.paragraph_style, page_break_before=False),
    )
    blocks: list[Block] = []
    if not plain:
        blocks = _last_copy.get(bytes(data.data(_OWN_TYPE).data()), [])
        if not blocks and data.hasHtml() and (data.hasText() or not data.hasImage()):
            blocks = blocks_from_html(data.html(), char, paragraph)
    if not blocks and data.text():
        blocks = blocks_from_text(data.text(), char, paragraph)
    if blocks:
        editor.insert_blocks(blocks)
    elif data.hasImage() and not (image := QImage(data.imageData())).isNull():
        editor.insert(picture_of(image, editor))


def picture_of(image: QImage, editor: Editor, jpeg: bytes = b"") -> Picture:
    """At its own size, or as large as the page allows. A JPEG is kept as it is; the rest become PNG."""
    page = editor.text.furniture.page
    points = 72 / 0.0254 / (image.dotsPerMeterX() or 3780)
    room = page.text_width - max(editor.paragraph_style.left + editor.paragraph_style.first_line, 0)
    scale = min(points, room / image.width(), (page.height - page.top - page.bottom) * 0.95 / image.height())
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    if not jpeg:
        image.save(buffer, "PNG")  # type: ignore[call-overload]
    data, media_type = (jpeg, "image/jpeg") if jpeg else (bytes(buffer.data().data()), "image/png")
    return Picture(data, media_type, round(image.width() * scale, 2), round(image.height() * scale, 2))
