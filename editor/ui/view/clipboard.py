"""Cut, copy and paste."""

import os
from dataclasses import replace

from PySide6.QtCore import QBuffer, QIODevice, QMimeData
from PySide6.QtGui import QGuiApplication, QImage

from editor.document.model import Block, Document, Picture
from editor.ui.text.html import html_of
from editor.ui.text.selection import selected_blocks
from editor.ui.translation import tr
from editor.ui.view.editor import Editor
from editor.ui.waiting import wait_for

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
    from editor.document.paste import blocks_from_html, blocks_from_text  # slow to import

    char, paragraph = (
        replace(editor.char_style, link=""),
        replace(editor.paragraph_style, page_break_before=False),
    )
    blocks = [] if plain else _last_copy.get(bytes(data.data(_OWN_TYPE).data()), [])
    if not blocks:
        has_html = not plain and data.hasHtml() and (data.hasText() or not data.hasImage())
        html, text = data.html() if has_html else "", data.text()

        def parse() -> list[Block]:
            found = blocks_from_html(html, char, paragraph) if html else []
            return found or (blocks_from_text(text, char, paragraph) if text else [])

        # Taken now, because another program may change the clipboard during the wait.
        image = QImage(data.imageData()) if data.hasImage() and not text.strip() else QImage()
        blocks = wait_for(tr("Текст вставляется…"), parse)
        if not blocks and not image.isNull():
            editor.insert(picture_of(image, editor))
    editor.insert_blocks(blocks)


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
