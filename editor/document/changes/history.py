"""The steps that Undo takes back, and the anchors that follow them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary, WeakMethod, WeakSet

from editor.document.changes.change import Change, Shift, Span
from editor.document.model import Document
from ml.refusal import Refusal

# A step keeps one list of the body's blocks: 24 KB in 200 pages.
_MOST_STEPS = 2000


class Anchor:
    """A range that follows its text for as long as somebody holds it."""

    def __init__(self, span: Span) -> None:
        self.span = span
        self.is_intact = True  # its own text has not been edited


@dataclass(eq=False)
class _Step:
    change: Change
    undoers: list[Callable[[], object]] = field(default_factory=list)
    redoers: list[Callable[[], object]] = field(default_factory=list)
    # No mapping can tell where a range was in text that has been removed.
    harmed: WeakKeyDictionary[Anchor, tuple[Span, bool]] = field(default_factory=WeakKeyDictionary)
    where: Span | None = None


class History:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.version = 0  # grows with every change, undo included
        self.read_only: Refusal | None = None  # raised by any change while it is set
        self.moved_text = False  # whether the last change did more than format
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self._open: _Step | None = None
        self._anchors: WeakSet[Anchor] = WeakSet()
        self._listeners: list[WeakMethod[Callable[[Change], None]]] = []

    def listen(self, method: Callable[[Change], None]) -> None:
        """Calls the method after every change, while its object lives."""
        self._listeners.append(WeakMethod(method))

    def anchor(self, span: Span) -> Anchor:
        self._anchors.add(anchor := Anchor(span))
        return anchor

    @property
    def undo_steps(self) -> int:
        is_opening = self._open is not None and self._open.change.before is not self.document
        return len(self._done) + is_opening

    @property
    def redo_steps(self) -> int:
        return len(self._undone)

    @contextmanager
    def step(self, join: bool = False) -> Iterator[None]:
        """All changes made inside are one undo step; with `join`, part of the step before."""
        if self._open:
            yield
            return
        joins = join and self._done and not self._undone
        step = self._open = self._done.pop() if joins else _Step(Change(self.document, self.document))
        try:
            yield
        finally:
            self._open = None
            if step.change.after is not step.change.before or step.undoers:
                self._done.append(step)
                del self._done[:-_MOST_STEPS]

    def on_undo(self, undo: Callable[[], object], redo: Callable[[], object]) -> None:
        """For state outside the text that belongs to the open step, or else to the last one."""
        with self.step(join=True):
            assert self._open
            self._open.undoers.append(undo)
            self._open.redoers.append(redo)

    def commit(self, document: Document, shifts: tuple[Shift, ...] = (), where: Span | None = None) -> None:
        """`where` is the place to show on Undo when no text has moved."""
        if document is self.document:
            return
        if self.read_only:
            raise self.read_only
        with self.step():
            step, change = self._open, Change(self.document, document, shifts)
            assert step
            earlier, step.change = step.change, step.change.then(change)
            step.where = step.where or where
            self._undone.clear()
            for anchor in self._anchors if shifts else ():
                if change.touches(anchor.span):
                    if anchor not in step.harmed:
                        step.harmed[anchor] = earlier.inverted().map_span(anchor.span), anchor.is_intact
                    anchor.is_intact = False
                anchor.span = change.map_span(anchor.span)
            self._announce(change)

    def forget_steps(self) -> None:
        self._done, self._undone = [], []

    def undo(self) -> Span | None:
        """Returns where the document changed."""
        return self._replay(self._done, self._undone, backwards=True)

    def redo(self) -> Span | None:
        return self._replay(self._undone, self._done, backwards=False)

    def _replay(self, source: list[_Step], target: list[_Step], backwards: bool) -> Span | None:
        if not source:
            return None
        if self.read_only:
            raise self.read_only
        target.append(step := source.pop())
        change = step.change.inverted() if backwards else step.change
        for anchor in self._anchors:
            was = anchor.span, anchor.is_intact
            if anchor in step.harmed:
                anchor.span, anchor.is_intact = step.harmed[anchor]
                step.harmed[anchor] = was
                continue
            if change.touches(anchor.span):
                step.harmed[anchor], anchor.is_intact = was, False
            anchor.span = change.map_span(anchor.span)
        self._announce(change)
        for callback in reversed(step.undoers) if backwards else step.redoers:
            callback()
        if not change.shifts:
            return step.where
        last = change.shifts[-1]
        return Span(last.story, last.start, last.start.after(last.added))

    def _announce(self, change: Change) -> None:
        self.document = change.after
        self.version += 1
        self.moved_text = bool(change.shifts)
        self._listeners = [listener for listener in self._listeners if listener()]
        for listener in list(self._listeners):
            if method := listener():
                method(change)
