"""Reading pictures and text boxes, in DrawingML and in the older VML."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from editor.document.formats.building import Story
from editor.document.formats.docx.names import EMU_PER_POINT, WP, A, R, W
from editor.document.formats.package import Element
from editor.document.formats.pictures import add_picture
from editor.document.formats.sections import is_page_number
from editor.document.formats.units import measure, whole_number
from editor.document.model import Loss, Paragraph

if TYPE_CHECKING:
    from editor.document.formats.docx.content import ContentReader

_VML = "{urn:schemas-microsoft-com:vml}"
_TEXT_BOX = W + "txbxContent"


def read_drawing(element: Element, story: Story, reader: ContentReader) -> None:
    losses = reader.reading.losses
    found = list(_contents(element))
    if not found or element.tag == W + "object" or len(found) > 1:
        losses.add(Loss.DRAWINGS)
    for item in found:
        if item.tag == _TEXT_BOX:
            blocks = reader.nested(item)
            story.anchor(blocks)
            if reader.is_margin and is_page_number(blocks):
                reader.framed += [block for block in blocks if isinstance(block, Paragraph)]
            else:
                losses.add(Loss.TEXT_BOXES)
            continue
        width, height, is_plain = _drawing_size(element) if item.tag == A + "blip" else _shape_size(item)
        if not is_plain:
            losses.add(Loss.PICTURE_LAYOUT)
        name = reader.part.part_name(item.get(R + "embed") or item.get(R + "id"))
        description = next((each.get("descr", "") for each in element.iter(WP + "docPr")), "")
        data = reader.part.package.read(name) if name else b""
        add_picture(story, reader.reading, data, width, height, description)


def _contents(element: Element) -> Iterator[Element]:
    for item in element:
        if item.tag in (_TEXT_BOX, A + "blip", _VML + "imagedata"):
            yield item
        elif not item.tag.endswith("}Fallback"):
            yield from _contents(item)


def _drawing_size(drawing: Element) -> tuple[float, float, bool]:
    extent: Element = next(drawing.iter(WP + "extent"), {})
    is_cropped = any(whole_number(side) for crop in drawing.iter(A + "srcRect") for side in crop.values())
    is_turned = any(whole_number(frame.get("rot")) for frame in drawing.iter(A + "xfrm"))
    width, height = (whole_number(extent.get(side)) / EMU_PER_POINT for side in ("cx", "cy"))
    return width, height, drawing.find(WP + "anchor") is None and not is_cropped and not is_turned


def _shape_size(image: Element) -> tuple[float, float, bool]:
    style = dict(re.findall(r"([\w-]+)\s*:\s*([^;]+)", image.getparent().get("style", "")))
    is_cropped = any(name.startswith("crop") for name in image.attrib)
    width, height = (measure(style.get(side), bare=0.75) or 0.0 for side in ("width", "height"))
    return width, height, style.get("position") != "absolute" and not is_cropped
