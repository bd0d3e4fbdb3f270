"""Writing tracked changes and comments. ODF lists changes apart from the text, and takes deleted text there."""

from collections.abc import Callable
from itertools import count

from editor.document.formats.markup import escape, word_for
from editor.document.formats.odt.changes import KINDS
from editor.document.formats.odt.opened import OpenedFile
from editor.document.formats.odt.writing.formatting import Stated, attribute_text, tag
from editor.document.model import Block, Comment, Document
from editor.document.styles import Revision

_NO_DATE = "1970-01-01T00:00:00"  # ODF requires one


def _signature(author: str, date: str) -> str:
    return tag("dc:creator", {}, escape(author)) + tag("dc:date", {}, escape(date[:19] or _NO_DATE))


class Regions:
    def __init__(self, file: OpenedFile) -> None:
        self._file, self._regions = file, dict(file.idle_regions)
        self._numbers = count(10**6)

    def add(
        self, revisions: tuple[Revision, ...], text: str | None = None, write: Callable[[], str] = str
    ) -> str:
        """Returns the region's name. The file's own region is used once, and only for the same deleted `text`."""
        kept = revisions[-1].source
        if kept and kept.origin.startswith(self._file.digest):
            name, number, was = kept.as_read
            listed = sum(f":{each}" in kept.xml for each in KINDS)
            if number not in self._regions and was == text and listed == len(revisions):
                self._regions[number] = kept.xml
                return name
        number = next(self._numbers)
        name, content = f"ct{number}x{self._file.digest[:6]}", ""
        for each in reversed(revisions):
            kind = "delete" if each.removes else "insert" if each.adds else each.kind
            info = tag("office:change-info", {}, _signature(each.author, each.date))
            content += tag(f"text:{word_for(KINDS, kind)}", {}, info + (write() if each.removes else ""))
        self._regions[number] = tag("text:changed-region", {"xml:id": name, "text:id": name}, content)
        return name

    def xml(self, is_tracking: bool) -> str:
        stated = self._file.tracking
        if not (stated or is_tracking or self._regions):
            return ""
        own = (
            stated[0]
            if stated and stated[1] == is_tracking
            else attribute_text({"text:track-changes": str(is_tracking).lower()})
        )
        regions = "".join(xml for _, xml in sorted(self._regions.items()))
        return f"<text:tracked-changes{own}>{regions}</text:tracked-changes>"


class Comments:
    def __init__(self, document: Document, file: OpenedFile) -> None:
        self._file, self._comments = file, {each.name: each for each in document.comments}
        self._parents = {each.parent for each in document.comments}

    def _name_in_file(self, comment: Comment) -> str:
        return (
            comment.source.as_read[0]
            if comment.source and comment.source.origin.startswith(self._file.digest)
            else ""
        )

    def _name(self, comment: Comment) -> str:
        return self._name_in_file(comment) or f"comment{comment.name}x{self._file.digest[:6]}"

    def end(self, name: str) -> str:
        return (
            tag("office:annotation-end", {"office:name": self._name(self._comments[name])})
            if name in self._comments
            else ""
        )

    def start(self, name: str, write: Callable[[list[Block]], str]) -> str:
        if (comment := self._comments.get(name)) is None:
            return ""
        needs_name = name in self._parents and not self._name_in_file(comment)
        if comment.source and comment == self._file.comments_as_read.get(name) and not needs_name:
            return comment.source.xml
        parent = self._comments.get(comment.parent or "")
        stated: Stated = {
            "office:name": self._name(comment),
            "loext:parent-name": parent and self._name(parent),
            "loext:resolved": str(comment.is_resolved).lower(),
        }
        return tag(
            "office:annotation", stated, _signature(comment.author, comment.date) + write(comment.blocks)
        )
