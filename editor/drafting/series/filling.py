"""Fills one template for case after case. Cases that give it the same shape share the work."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from editor.case.card.model import Card
from editor.document.flat_text import Edit, FlatText
from editor.document.model import Document, new_key
from editor.drafting.series.stencil import Stencil
from editor.drafting.templates.choices import Question
from editor.drafting.templates.fields import Field, find_fields
from editor.drafting.templates.rendering import (
    PREPOSITION,
    alternatives,
    ingredients,
    parties_of,
    render,
    value_of,
    with_preposition,
)
from editor.drafting.templates.shaping import Template

# Each is a whole document. A register has a few dozen shapes, and memory must not grow with an odd one.
_MOST_SHAPES = _MOST_STENCILS = 64
_CONTEXT = 80  # characters before a field, enough to tell its case and whether it starts a sentence


@dataclass
class _Shape:
    text: FlatText
    questions: list[Question]
    fields: list[tuple[int, int, Field]]
    own: set[int]  # the starts of the fields that a row fills
    key: int = field(default_factory=new_key)
    shared: dict[int, list[Edit] | None] = field(default_factory=dict)  # by start, what the other fields gave
    stencils: dict[tuple[tuple[int, int], ...], Stencil] = field(default_factory=dict)


class Filled:
    """One act, made into pages or a file only when that is asked for."""

    def __init__(self, shape: _Shape, card: Card) -> None:
        self._shape, self._card, self.questions = shape, card, shape.questions
        self._edits: list[Edit] = []
        self.unfilled: list[Field] = []
        source, done, position = shape.text.text, "", 0
        for start, end, each in shape.fields:
            before = (done + source[position:start])[-_CONTEXT:]
            edits = shape.shared[start] if start in shape.shared else self._written(start, end, each, before)
            if start not in shape.own:
                shape.shared[start] = edits
            if edits is None:
                self.unfilled.append(each)
            self._edits += edits or ()
            done, position = (before + edits[-1].text, edits[-1].end) if edits else (before, start)

    def _written(self, start: int, end: int, each: Field, before: str) -> list[Edit] | None:
        text = self._shape.text
        if (rendered := render(each, self._card, before)) is None:
            # The file has to name the debtor even while the clerk is still to say which form is right.
            options = alternatives(each, self._card)
            return [Edit(start, end, str(Field(words=options)))] if options else None
        if (preposition := PREPOSITION.search(text.text, max(0, start - 4), start)) is None:
            return [text.fitted(start, end, rendered)]
        fitting, rendered = with_preposition(preposition[0], rendered)
        return [Edit(*preposition.span(), fitting), text.fitted(start, end, rendered)]

    @property
    def form(self) -> Hashable:
        """The same for acts with one wording, in which the same fields are left."""
        return self._shape.key, tuple(self.unfilled)

    def document(self) -> Document:
        return self._shape.text.edited(self._edits)

    def docx(self) -> bytes:
        spans, stencils = tuple(edit[:2] for edit in self._edits), self._shape.stencils
        if spans not in stencils:
            if len(stencils) == _MOST_STENCILS:
                stencils.clear()
            stencils[spans] = Stencil(self._shape.text, spans)
        return stencils[spans].filled([edit.text for edit in self._edits])


class Filler:
    def __init__(self, template: Template) -> None:
        self._template = template
        self._shapes: dict[Hashable, _Shape] = {}

    def fill(self, own: Card, card: Card) -> Filled:
        """`own` is the part of `card` that is this case's alone. The rest must be the same in every call."""
        if (key := self._template.shape_key(own)) not in self._shapes:
            if len(self._shapes) == _MOST_SHAPES:
                del self._shapes[next(iter(self._shapes))]
            text = FlatText(self._template.shaped(choices := self._template.choices(card)))
            fields = find_fields(text.text)
            starts = {
                start
                for start, _, each in fields
                if any(parties_of(part, own) or value_of(part, own) for part in ingredients(each))
            }
            self._shapes[key] = _Shape(text, list(choices.questions.values()), fields, starts)
        return Filled(self._shapes[key], card)
