"""Finding a DOCX's parts through its relationships."""

import posixpath
import re
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import unquote

from editor.document.formats.package import Element, Package
from ml.refusal import Refusal

_STRICT_NAMESPACE = re.compile(rb'(xmlns(?::\w+)?=["\'])http://purl\.oclc\.org/ooxml/(\w+)/')


class WordPackage(Package):
    def normalise(self, xml: bytes) -> bytes:
        """Strict files differ, for a reader, in little but their namespaces."""
        if b"purl.oclc.org" not in xml:
            return xml
        return _STRICT_NAMESPACE.sub(rb"\1http://schemas.openxmlformats.org/\2/2006/", xml)


@dataclass(frozen=True)
class Relationship:
    kind: str
    target: str  # a part's name, or an address that is never followed
    is_part: bool


class Part:
    def __init__(self, package: WordPackage, name: str) -> None:
        self.package, self.name = package, name
        self.relationships: dict[str, Relationship] = {}
        folder, file = posixpath.split(name)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        for entry in package.xml(listing) if listing in package else ():
            target, is_part = entry.get("Target", ""), entry.get("TargetMode") != "External"
            if is_part:
                target = posixpath.normpath(posixpath.join("/", folder, unquote(target))).lstrip("/")
            kind = entry.get("Type", "").rpartition("/")[2]
            self.relationships[entry.get("Id")] = Relationship(kind, target, is_part and target in package)

    def xml(self) -> Element:
        return self.package.xml(self.name)

    def related(self, kind: str) -> "Part | None":
        for relationship in self.relationships.values():
            if relationship.kind == kind and relationship.is_part:
                return Part(self.package, relationship.target)
        return None

    def related_xml(self, kind: str) -> Element | None:
        part = self.related(kind)
        return part.xml() if part else None

    def related_aside(self, kind: str) -> Element | None:
        """For a part that the text does not need: a broken one must not keep the document from opening."""
        with suppress(Refusal):
            return self.related_xml(kind)
        return None

    def part_name(self, identifier: str | None) -> str | None:
        relationship = self.relationships.get(identifier or "")
        return relationship.target if relationship and relationship.is_part else None

    def address(self, identifier: str | None) -> str:
        relationship = self.relationships.get(identifier or "")
        return relationship.target if relationship else ""
