"""Reading an ODT: its body, its page, and what in it cannot be loaded."""

from contextlib import suppress
from dataclasses import replace

from editor.document import limits
from editor.document.formats import fields
from editor.document.formats.building import Properties, Reading, Story, page_setup
from editor.document.formats.odt import names
from editor.document.formats.odt.content import ContentReader
from editor.document.formats.odt.names import OFFICE, STYLE, TEXT, XLINK
from editor.document.formats.odt.stylesheet import StyleSheet, attributes
from editor.document.formats.package import KEPT_STYLE, Element, Package, has_properties
from editor.document.formats.sections import has_content
from editor.document.formats.units import measure
from editor.document.model import Block, Document, Loss, Paragraph, paragraphs_in
from editor.document.styles import PageSetup
from ml.refusal import Refusal

_LOST_ELEMENTS = {
    TEXT + "changed-region": Loss.TRACKED_CHANGES,
    OFFICE + "annotation": Loss.COMMENTS,
    TEXT + "index-body": Loss.FIELDS,
    TEXT + "section-source": Loss.OTHER,
    "{*}fieldmark": Loss.CONTENT_CONTROLS,
    "{*}fieldmark-start": Loss.CONTENT_CONTROLS,
    "{*}content-control": Loss.CONTENT_CONTROLS,
    STYLE + "column": Loss.PAGE_LAYOUT,
}
_LOST_PARTS = {"META-INF/documentsignatures.xml": Loss.SIGNATURE, "Basic/script-lc.xml": Loss.MACROS}
_MANIFEST = "META-INF/manifest.xml"


def read(data: bytes) -> Document:
    package, reading = Package(data), Reading()
    if _MANIFEST in package and b"encryption-data" in package.read(_MANIFEST):
        raise limits.encrypted()
    content = package.xml("content.xml")
    named = package.xml("styles.xml") if "styles.xml" in package else content
    body = content.find(f"{OFFICE}body/{OFFICE}text")
    if body is None:
        raise Refusal("Это таблица или презентация, а не текстовый документ.")
    _find_losses(package, [content, named], reading)
    _find_slight_losses(package, content, named, reading)
    if "meta.xml" in package or "settings.xml" in package:  # another program wrote it
        reading.losses.add(Loss.OTHER)
    tabs_follow_indent = _tabs_follow_indent(package)
    reader = ContentReader(package, StyleSheet(named, content, tabs_follow_indent), reading)
    reader.deletions = {mark.getparent().get(TEXT + "id") for mark in body.iter(TEXT + "deletion")}
    reader.blocks(body, story := Story(reading))
    document = Document(story.finish() or [Paragraph()], losses=reading.losses)
    margins = ContentReader(package, StyleSheet(named, named, tabs_follow_indent), reading, is_margin=True)
    masters = {master.get(STYLE + "name"): master for master in named.iter(STYLE + "master-page")}
    first = next(
        (masters[name] for name in (reader.master_page, "Standard", *masters) if name in masters), None
    )
    if first is not None:
        _read_pages(document, first, masters.get(first.get(STYLE + "next-style-name"), first), margins)
    document.page = replace(document.page, first_number=reader.first_number)
    return document


def _find_losses(package: Package, roots: list[Element], reading: Reading) -> None:
    reading.losses.update(loss for part, loss in _LOST_PARTS.items() if part in package)
    for root in roots:
        reading.losses.update(
            loss for tag, loss in _LOST_ELEMENTS.items() if next(root.iter(tag), None) is not None
        )
        marks = root.iter(TEXT + "bookmark", TEXT + "bookmark-start")
        links = {link.get(XLINK + "href") for link in root.iter(TEXT + "a")}
        if fields.bookmarks_matter({mark.get(TEXT + "name", "_") for mark in marks}, links):
            reading.losses.add(Loss.BOOKMARKS)


def _find_slight_losses(package: Package, content: Element, named: Element, reading: Reading) -> None:
    used = set(content.xpath("//@text:style-name | //@style:parent-style-name", namespaces=names.NAMESPACES))
    defined = {style.get(STYLE + "name", "") for style in named.iterfind(f"{OFFICE}styles/{STYLE}style")}
    if not all(KEPT_STYLE.fullmatch(name.replace("_20_", " ")) for name in used & defined):
        reading.losses.add(Loss.STYLE_NAMES)
    with suppress(Refusal):  # the text does not need this part
        if "meta.xml" in package and has_properties(package.xml("meta.xml")):
            reading.losses.add(Loss.PROPERTIES)


def _tabs_follow_indent(package: Package) -> bool:
    """A file that came from Word says that its tab stops count from the margin."""
    items = package.xml("settings.xml").iter("{*}config-item") if "settings.xml" in package else ()
    return not any(
        attributes(item).get("name") == "TabsRelativeToIndent" and item.text == "false" for item in items
    )


def _read_pages(document: Document, first: Element, rest: Element, reader: ContentReader) -> None:
    """Page 1 differs either through a page style of its own or through the `-first` elements."""
    layout = reader.styles.element("page-layout", rest.get(STYLE + "page-layout-name"))
    stated = attributes(None if layout is None else layout.find(STYLE + "page-layout-properties"))
    sizes = {side: stated.get(f"margin-{side}", stated.get("margin")) for side in names.SIDES}
    sizes |= {side: stated.get(f"page-{side}") for side in ("width", "height")}
    sizes["default_tab"] = reader.styles.stated("paragraph", None).get("tab-stop-distance")
    page: Properties = {name: points for name, size in sizes.items() if (points := measure(size)) is not None}
    page["hyphenate"] = reader.styles.stated("paragraph", "Standard", "text").get("hyphenate") == "true"
    document.different_first_page = first is not rest or any(
        _shown(rest, f"{place}-first") is not None for place in ("header", "footer")
    )
    for place, side in (("header", "top"), ("footer", "bottom")):
        usual, opening = _shown(rest, place), _shown(first, f"{place}-first")
        if _shown(rest, f"{place}-left") is not None:
            reader.reading.losses.add(Loss.SECTIONS)
        opening = _shown(first, place) if opening is None else opening
        if document.different_first_page and opening is not None:
            setattr(
                document, f"first_{place}", blocks if has_content(blocks := reader.nested(opening)) else []
            )
        if usual is not None:
            setattr(document, place, blocks := reader.nested(usual))
            # ODF measures the margin to the header's edge; Word and the model measure it to the text.
            page[f"{place}_distance"] = edge = page.get(side, getattr(PageSetup(), side))
            page[side] = round(edge + _height(layout, place, blocks), 2)
    document.page = page_setup(page)


def _shown(master: Element, name: str) -> Element | None:
    element = master.find("{*}" + name)
    return None if element is None or element.get(STYLE + "display") == "false" else element


def _height(layout: Element | None, place: str, blocks: list[Block]) -> float:
    look = None if layout is None else layout.find(f"{STYLE}{place}-style/{STYLE}header-footer-properties")
    stated = attributes(look)
    least = measure(stated.get("min-height") or stated.get("height")) or 0.0
    if stated.get("dynamic-spacing") == "true":
        return least
    gap = measure(stated.get("margin-bottom" if place == "header" else "margin-top")) or 0.0
    return max(least, gap + sum(line.mark.size * names.LINE_HEIGHT for line in paragraphs_in(blocks)))
