"""A DOCX's named styles and list definitions, resolved through their inheritance."""

from dataclasses import dataclass, field

from editor.document.characters import clean, readable_symbols
from editor.document.formats.building import Properties
from editor.document.formats.docx import names
from editor.document.formats.docx.names import A, W
from editor.document.formats.docx.parts import Part
from editor.document.formats.docx.properties import (
    child,
    line_widths,
    paragraph_properties,
    run_properties,
    twips,
    value,
)
from editor.document.formats.package import KEPT_STYLE, Element
from editor.document.formats.units import whole_number
from editor.document.formats.word import ListDefinition, label_indents, layered
from editor.document.lists import MAX_LEVELS
from editor.document.styles import ListLevel, Numbering

_WORD_DEFAULTS = {"font": "Times New Roman", "size": 10.0}


@dataclass(frozen=True)
class NamedStyle:
    run: Properties = field(default_factory=dict)
    paragraph: Properties = field(default_factory=dict)
    table: Properties = field(default_factory=dict)


def table_properties(element: Element | None) -> Properties:
    """Border widths by side, and the cells' padding."""
    found: Properties = line_widths(child(element, "tblBorders"))
    for side in ("left", "start"):
        if (padding := twips(child(element, "tblCellMar", side), "w")) is not None:
            found["padding"] = max(0.0, padding)
    return found


class StyleSheet:
    def __init__(self, main: Part) -> None:
        self.theme_fonts = _theme_fonts(main.related_xml("theme"))
        root = main.related_xml("styles")
        self._elements = _by(root, "style", "styleId")
        self._resolved: dict[str | None, NamedStyle] = {}
        self.default_names = {
            style.get(W + "type"): name
            for name, style in self._elements.items()
            if style.get(W + "default") in ("1", "true", "on")
        }
        defaults = child(root, "docDefaults")
        self.defaults = NamedStyle(
            _WORD_DEFAULTS | run_properties(child(defaults, "rPrDefault", "rPr"), self.theme_fonts),
            paragraph_properties(child(defaults, "pPrDefault", "pPr")),
        )
        numbering = main.related_xml("numbering")
        self._abstract_lists = _by(numbering, "abstractNum", "abstractNumId")
        self._list_elements = _by(numbering, "num", "numId")
        self._lists: dict[int, ListDefinition | None] = {}
        self._list_ids: dict[tuple[str, str | None], int] = {}

    def known(self, name: str | None, kind: str) -> str | None:
        return name if name in self._elements else self.default_names.get(kind)

    def keeps_name(self, identifier: str | None) -> bool:
        name = value(self._elements.get(identifier), "name")
        return name is None or identifier in self.default_names.values() or bool(KEPT_STYLE.fullmatch(name))

    def style(self, name: str | None) -> NamedStyle:
        if name not in self._resolved:
            self._resolved[name] = NamedStyle()  # what a style that is based on itself inherits
            if (element := self._elements.get(name)) is not None:
                base = self.style(value(element, "basedOn"))
                table = base.table | table_properties(child(element, "tblPr"))
                if child(element, "tblStylePr") is not None:
                    table["conditional"] = True
                self._resolved[name] = NamedStyle(
                    base.run | run_properties(child(element, "rPr"), self.theme_fonts),
                    layered(base.paragraph, paragraph_properties(child(element, "pPr"))),
                    table,
                )
        return self._resolved[name]

    def find_list(self, number: int) -> ListDefinition | None:
        if number not in self._lists:
            self._lists[number] = self._read_list(number)
        return self._lists[number]

    def _read_list(self, number: int) -> ListDefinition | None:
        instance = self._list_elements.get(str(number))
        abstract_id = value(instance, "abstractNumId")
        if linked := value(self._abstract_lists.get(abstract_id), "numStyleLink"):
            shared = value(self._elements.get(linked), "pPr", "numPr", "numId")
            abstract_id = value(self._list_elements.get(shared), "abstractNumId")
        if abstract_id not in self._abstract_lists:
            return None
        elements = _by(self._abstract_lists[abstract_id], "lvl", "ilvl")
        overrides = _by(instance, "lvlOverride", "ilvl")
        levels, indents, restarts = [], [], False
        for index in map(str, range(MAX_LEVELS)):
            element = child(overrides.get(index), "lvl")
            element = elements.get(index) if element is None else element
            start = value(overrides.get(index), "startOverride")
            restarts |= start is not None
            levels.append(_list_level(element, start))
            is_right_aligned = value(element, "lvlJc") in ("right", "end")
            indents.append(label_indents(paragraph_properties(child(element, "pPr")), is_right_aligned))
        # Instances of one definition count on together, unless one restarts.
        identity = ("own", str(number)) if restarts else ("shared", abstract_id)
        return Numbering(self._list_ids.setdefault(identity, len(self._list_ids) + 1), tuple(levels)), indents


def _by(parent: Element | None, tag: str, key: str) -> dict[str | None, Element]:
    children = () if parent is None else parent.iterchildren(W + tag)
    return {each.get(W + key, ""): each for each in children}


def _list_level(element: Element | None, start: str | None) -> ListLevel:
    return ListLevel(
        names.NUMBER_FORMATS.get(value(element, "numFmt") or "", "decimal"),
        readable_symbols(clean(value(element, "lvlText") or "")),
        max(0, whole_number(start or value(element, "start"))),
        names.SUFFIXES.get(value(element, "suff") or "", "\t"),
    )


def _theme_fonts(theme: Element | None) -> dict[str, str]:
    fonts = {}
    for role in ("major", "minor"):
        if theme is not None and (latin := theme.find(f".//{A}{role}Font/{A}latin")) is not None:
            fonts[role] = latin.get("typeface", "")
    return fonts
