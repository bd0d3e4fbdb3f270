"""Writing footnotes, endnotes and comments, each kind into its part."""

import re
from dataclasses import replace
from itertools import count

from lxml import etree

from editor.document.formats.docx.names import W15, W
from editor.document.formats.docx.writing.content import ContentWriter
from editor.document.formats.docx.writing.saving import PartWriting, Saving
from editor.document.formats.docx.writing.settings import NEW_MARKUP, Settings
from editor.document.formats.markup import escape
from editor.document.kept import Kept
from editor.document.model import Block, Comment, Footnote, Mark, Paragraph, paragraphs_in, prevailing_style
from editor.document.styles import CharStyle

_SEPARATORS = {"-1": "separator", "0": "continuationSeparator"}
_THREADS_TYPE = "http://schemas.microsoft.com/office/2011/relationships/commentsExtended"
_PARAGRAPH_ID = re.compile(r' w14:paraId="[^"]*"')


def _has_label(blocks: list[Block]) -> bool:
    return any(
        isinstance(item, Mark) and item.kind == "label"
        for each in paragraphs_in(blocks)
        for item in each.inlines
    )


def _opening_with(blocks: list[Block], marks: list[Mark]) -> list[Block]:
    if not blocks or not isinstance(first := blocks[0], Paragraph):
        return [Paragraph(list(marks)), *blocks]
    return [replace(first, inlines=[*marks, *first.inlines]), *blocks[1:]]


class NoteWriter:
    """The notes of one kind. Each keeps its id, unless it is new or a copy."""

    def __init__(self, kind: str, saving: Saving) -> None:
        self._kind, self._saving, self._file = kind, saving, saving.output.file
        self._as_read = self._file.notes.get(kind)
        self._entries = self._as_read.entries if self._as_read else {}
        self._notes: dict[str, Footnote] = {}
        self._given: set[str] = set()  # the ids that their own notes have taken again
        self._free = (name for name in map(str, count(1)) if name not in self._entries)

    def _is_own(self, note: Footnote) -> bool:
        return bool(
            note.source
            and note.source.origin.startswith(self._file.digest)
            and note.source.as_read[0] == self._kind
        )

    def reference(self, note: Footnote) -> str:
        if note.source and self._is_own(note):
            _, name, _, was_numbered = note.source.as_read
            if (
                self._notes.setdefault(name, note) is note
                and was_numbered == note.is_numbered
                and name not in self._given
            ):
                self._given.add(name)
                return note.source.xml
        self._notes[name := next(self._free)] = note
        custom = "" if note.is_numbered else ' w:customMarkFollows="1"'
        return f'<w:{self._kind}Reference{custom} w:id="{name}"/>'

    def finish(self) -> None:
        kind, output = self._kind, self._saving.output
        if not self._as_read and not self._notes:
            return
        entries = dict(self._entries)
        if not self._as_read:
            entries = {
                name: f'<w:{kind} w:type="{tag}" w:id="{name}"><w:p><w:r><w:{tag}/></w:r></w:p></w:{kind}>'
                for name, tag in _SEPARATORS.items()
            }
            settings = Settings(output.tree("settings"))
            settings.state(f"{kind}Pr")
            settings.element.find(f"{W}{kind}Pr").extend(
                list(NEW_MARKUP.parsed("".join(f'<w:{kind} w:id="{name}"/>' for name in entries)))
            )
        part = PartWriting(
            self._saving,
            self._as_read.part.name if self._as_read else output.new_related(f"{kind}s"),
            f"{kind}s",
        )
        writer = ContentWriter(part)
        is_changed = any(xml is None and name not in self._notes for name, xml in entries.items())
        for name, note in self._notes.items():
            is_changed |= part.must_rewrite((kind, name), note.blocks)
            attributes = note.source.as_read[2] if note.source and name in self._given else f' w:id="{name}"'
            entries[name] = (
                f"<w:{kind}{attributes}>{writer.story(self._labelled(name, note, writer))}</w:{kind}>"
            )
        part.finish("".join(filter(None, entries.values())), is_changed)

    def _labelled(self, name: str, note: Footnote, writer: ContentWriter) -> list[Block]:
        as_read = self._file.stories_as_read.get((self._kind, name))
        if not note.is_numbered or _has_label(note.blocks) or (as_read and not _has_label(as_read)):
            return note.blocks
        text = prevailing_style(paragraphs_in(note.blocks))
        number = writer.in_run(f"<w:{self._kind}Ref/>", CharStyle(text.font, text.size, script="super"))
        gap = writer.in_run('<w:t xml:space="preserve"> </w:t>', CharStyle(text.font, text.size))
        return _opening_with(note.blocks, [number, gap])


def write_comments(comments: list[Comment], saving: Saving) -> None:
    output, file = saving.output, saving.output.file
    comments = [each for each in comments if each.name in saving.ranges.comments | file.orphan_comments]
    if comments == file.comments_as_read and not (comments and saving.is_restyled):
        return
    old = file.main.related("comments")
    part = PartWriting(saving, old.name if old else output.new_related("comments"), "comments")
    writer = ContentWriter(part)
    parents = {each.parent for each in comments}
    paragraphs = {
        each.name: each.source.as_read[0] for each in comments if each.source and part.owns(each.source)
    }
    for each in comments:
        if (each.parent or each.is_resolved or each.name in parents) and not paragraphs.get(each.name):
            paragraphs[each.name] = saving.identifiers.new(for_paragraph=True)
    content = "".join(
        f"<w:comment{part.own(each.source) or _attributes(each)}>"
        f"{writer.story(_comment_blocks(each, paragraphs.get(each.name, ''), writer))}</w:comment>"
        for each in comments
    )
    part.finish(content)
    threads = [(each.name, each.parent, each.is_resolved) for each in comments]
    if threads != [(each.name, each.parent, each.is_resolved) for each in file.comments_as_read]:
        _write_threads(comments, paragraphs, saving)


def _attributes(comment: Comment) -> str:
    stated = {
        "id": comment.name,
        "author": comment.author,
        "date": comment.date or None,
        "initials": comment.initials or None,
    }
    return "".join(f' w:{name}="{escape(value)}"' for name, value in stated.items() if value is not None)


def _comment_blocks(comment: Comment, paragraph_id: str, writer: ContentWriter) -> list[Block]:
    """The last paragraph bears the id by which the thread knows the comment."""
    blocks, part = list(comment.blocks), writer.part
    if not part.owns(comment.source) and not _has_label(blocks):
        blocks = _opening_with(blocks, [writer.in_run("<w:annotationRef/>", CharStyle(size=10.0))])
    stamp = f' w14:paraId="{paragraph_id}"'
    if (
        not paragraph_id
        or not blocks
        or not isinstance(last := blocks[-1], Paragraph)
        or stamp in part.own(last.source)
    ):
        return blocks
    others = [replace(each, source=None) if stamp in part.own(each.source) else each for each in blocks[:-1]]
    return [
        *others,
        replace(last, source=Kept(part.markup.origin, stamp + _PARAGRAPH_ID.sub("", part.own(last.source)))),
    ]


def _write_threads(comments: list[Comment], paragraphs: dict[str, str], saving: Saving) -> None:
    output, main = saving.output, saving.output.file.main
    if any(each.parent or each.is_resolved for each in comments) or main.related("commentsExtended"):
        root = output.tree("commentsExtended", W15 + "commentsEx", _THREADS_TYPE)
        root[:] = []
        for each in comments:
            if own := paragraphs.get(each.name):
                entry = etree.SubElement(root, W15 + "commentEx", {W15 + "paraId": own})
                if parent := paragraphs.get(each.parent or ""):
                    entry.set(W15 + "paraIdParent", parent)
                entry.set(W15 + "done", str(int(each.is_resolved)))
    if main.related("commentsIds"):
        root = output.tree("commentsIds")
        root[:] = [each for each in root if set(each.values()) & set(paragraphs.values())]
