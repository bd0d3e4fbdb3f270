"""Gives a template the shape of one case: settles its conditions, loops and optional fields.

What comes out holds only plain fields, which the card then fills.
"""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from editor.case.card.model import Card, name_id
from editor.document.model import (
    MARGIN_STORIES,
    Block,
    Document,
    Footnote,
    Inline,
    Mark,
    Paragraph,
    Row,
    Run,
    Section,
    Table,
    TextBox,
    new_key,
)
from editor.drafting.templates.choices import PARTICIPANT, PERSON, Choices, is_about_the_card, is_given
from editor.drafting.templates.courts import without_the_judge
from editor.drafting.templates.fields import Field, field_spans, find_fields
from editor.drafting.templates.optional import span_to_drop
from editor.drafting.templates.outline import (
    Enclosure,
    End,
    Node,
    Piece,
    Words,
    dropped,
    outline,
    retyped,
    row_outline,
)
from editor.drafting.templates.rendering import parties_of
from editor.drafting.templates.tags import OPENING, STANDALONE, Tag, Test, parse_tag
from ml.refusal import Refusal
from ml.russian.titles import decline_title

WithMargins = TypeVar("WithMargins", Document, Section)

_ORDINAL, _ROLE = "порядковый номер", "роль"
_OTHER_ANSWER = "иное"
_MOST_TURNS = (
    20_000  # of all loops together: 500 parties in a few dozen places, but no loop in a loop in a loop
)


class _Scope(NamedTuple):
    """What names stand for at one place of a template."""

    names: Mapping[str, str]  # by name_id: in a loop «должник» is «Должник 2»
    turn: int = 0


class Template:
    """A template that has been read. One reading serves any number of cases."""

    def __init__(self, document: Document) -> None:
        self.document = document
        brackets = [match[1] for each in document.all_paragraphs() for match in field_spans(each.text())]
        tags = [tag for each in brackets if (tag := parse_tag(each))]
        kinds = {tag.kind for tag in tags}
        self.has_blocks = "end" in kinds and not kinds.isdisjoint(OPENING)
        self.tags = tags if self.has_blocks else [tag for tag in tags if tag.kind in STANDALONE]
        self._meant_for = [tag.tests[0] for tag in tags if tag.kind == "only"]
        self.declared = _declared(self.tags)
        subjects = [test for tag in self.tags for test in tag.tests]
        self.tested = {name_id(test.subject.detail or test.subject.name) for test in subjects}
        self._compared = {
            name_id(test.subject.detail or test.subject.name) for test in subjects if test.states
        }

    def shape_key(self, card: Card) -> Hashable:
        """All that a shape can depend on, the answers aside. Cards with one key give one shape."""

        def entries(values: Mapping[str, str]) -> Iterator[tuple[str, object]]:
            for name, value in values.items():
                last = name_id(name.rpartition(",")[2])
                yield (
                    name,
                    value
                    if last in self._compared
                    else is_given(value)
                    if last in self.tested
                    else bool(value),
                )

        parties = (
            (each.role, bool(each.person), each.trade, each.known_gender, *entries(each.details))
            for each in card.parties
        )
        return *parties, *entries(card.values)

    def misfits(self, card: Card) -> list[Refusal]:
        """Names each party that the template is not for, such as a company in a verdict."""
        return [
            Refusal(
                "Шаблон не подходит: {role} в нём — {kind}, а в деле это {name}.",
                role=test.subject.name.lower(), kind=test.states[0], name=party.name,
            )
            for test in self._meant_for
            for party in parties_of(test.subject, card)
            if party.name and bool(party.person) != (name_id(test.states[0]) == PERSON)
        ]  # fmt: skip

    def choices(self, card: Card) -> Choices:
        return Choices(card, self.declared)

    def shaped(self, choices: Choices, renamed: Mapping[str, str] | None = None) -> Document:
        """`choices` afterwards holds the questions that were met on the way."""
        scope = _Scope({name_id(old): new for old, new in (renamed or {}).items()})
        shaper = _Shaper(self, choices)
        return shaper.margins(replace(self.document, blocks=shaper.story(self.document.blocks, scope)), scope)


def _declared(tags: list[Tag]) -> dict[str, tuple[str, ...]]:
    """A question that the template does not declare offers the answers that its conditions name."""
    declared: dict[str, tuple[str, ...]] = {}
    implied: dict[str, tuple[str, ...]] = {}
    for tag in tags:
        for test in tag.tests:
            name = name_id(test.subject.title)
            if tag.kind == "question":
                declared.setdefault(name, test.states)
            elif not is_about_the_card(test):
                implied[name] = (*implied.get(name, ()), *test.states)
    return {name: (*dict.fromkeys(states), _OTHER_ANSWER) for name, states in implied.items()} | declared


def _in_scope(field: Field, scope: _Scope) -> Field:
    if (name := scope.names.get(name_id(field.name))) is None:
        return field
    return replace(field, name=name.upper() if field.name.isupper() else name)


class _Shaper:
    def __init__(self, template: Template, choices: Choices) -> None:
        self._template, self._choices = template, choices
        self._turns = 0

    def margins(self, owner: WithMargins, scope: _Scope) -> WithMargins:
        stories = {
            name: self.story(blocks, scope) for name in MARGIN_STORIES if (blocks := getattr(owner, name))
        }
        return replace(owner, **stories)  # type: ignore[arg-type]

    def story(self, blocks: list[Block], scope: _Scope) -> list[Block]:
        shaped: list[Block] = []
        inlines: list[Inline] = []
        for piece, inner in self._walk(outline(blocks, self._template.has_blocks), scope):
            if isinstance(piece, Words):
                inlines += (self._with_stories(each, inner) for each in self._words(piece, inner))
            elif isinstance(piece, End):
                paragraph = self._paragraph(piece.paragraph, inlines, inner)
                is_emptied = not _shows_anything(paragraph) and piece.paragraph.text().strip()
                inlines = [each for each in paragraph.inlines if isinstance(each, Mark)] if is_emptied else []
                shaped += [paragraph] * (not is_emptied)
            elif isinstance(piece, Table) and (rows := self._rows(piece, inner)):
                shaped.append(replace(piece, rows=rows))
        if shaped or not blocks:
            return shaped
        first = blocks[0]
        return [replace(first, inlines=inlines) if isinstance(first, Paragraph) else Paragraph()]

    def _rows(self, table: Table, scope: _Scope) -> list[Row]:
        nodes = [
            node for row in table.rows for node in (row_outline(row) if self._template.has_blocks else [row])
        ]
        return [
            replace(row, cells=[replace(cell, blocks=self.story(cell.blocks, inner)) for cell in row.cells])
            for row, inner in self._walk(nodes, scope)
            if isinstance(row, Row)
        ]

    def _with_stories(self, item: Inline, scope: _Scope) -> Inline:
        if isinstance(item, Footnote | TextBox):
            return replace(item, blocks=self.story(item.blocks, scope), key=new_key())
        return item

    def _walk(self, nodes: list[Node], scope: _Scope) -> Iterator[tuple[Piece, _Scope]]:
        for node in nodes:
            if isinstance(node, Test):
                self._choices.declare(node)
            elif not isinstance(node, Enclosure):
                yield node, scope
            elif node.branches[0][0].kind == "each":
                yield from self._loop(node, scope)
            else:
                chosen = (body for tag, body in node.branches if self._holds(tag, scope))
                yield from self._walk(next(chosen, []), scope)

    def _holds(self, tag: Tag, scope: _Scope) -> bool:
        # Every test is made, so that the questionnaire shows them all at once.
        results = [
            self._choices.holds(test._replace(subject=_in_scope(test.subject, scope))) for test in tag.tests
        ]
        return any(results) or not results

    def _loop(self, loop: Enclosure, scope: _Scope) -> Iterator[tuple[Piece, _Scope]]:
        (tag, body), *between = loop.branches
        role = tag.tests[0].subject.name
        for turn, member in enumerate(self._choices.members(role[:1].upper() + role[1:]), 1):
            self._turns += 1
            if self._turns > _MOST_TURNS:
                raise Refusal("Повторы в шаблоне дают больше {limit} фрагментов.", limit=_MOST_TURNS)
            if between and turn > 1:
                yield from self._walk(between[0][1], scope)
            yield from self._walk(
                body, _Scope({**scope.names, name_id(role): member, PARTICIPANT: member}, turn)
            )

    def _words(self, words: Words, scope: _Scope) -> list[Inline]:
        text = self._field_text(words.field, scope) if words.field else None
        return words.inlines if text is None else retyped(words.inlines, text)

    def _field_text(self, written: Field, scope: _Scope) -> str | None:
        """None where the field stays as it is written."""
        field = _in_scope(written, scope)
        name = name_id(field.name)
        if scope.turn and name == _ORDINAL:
            return str(scope.turn)
        if opening := without_the_judge(name, self._choices.card, field.style):
            return opening
        if name_id(field.detail) == _ROLE:
            return decline_title(field.numbered[0].lower(), field.case or "nomn")
        if field.name[:1].isupper() and self._choices.options(name) and not (field.words or field.detail):
            options = tuple(each for each in self._choices.options(name) if each != _OTHER_ANSWER)
            answer = self._choices.answer(field.name)
            return answer if answer in options else str(Field(words=options)) if len(options) > 1 else None
        if field.addends:
            present = [
                each
                for each in field.addends
                if name_id(each) not in self._template.tested or self._choices.holds(Test(Field(each)))
            ]
            field = replace(field, name=" + ".join(present or field.addends))
        return None if field == written else str(field)

    def _paragraph(self, source: Paragraph, inlines: list[Inline], scope: _Scope) -> Paragraph:
        section = self.margins(source.section, scope) if source.section else None
        paragraph = replace(source, inlines=inlines, section=section)
        while absent := next(
            (
                (start, end)
                for start, end, field in reversed(find_fields(paragraph.text()))
                if field.is_optional and not self._choices.keeps(field)
            ),
            None,
        ):
            paragraph = dropped(paragraph, *span_to_drop(paragraph.text(), *absent))
        return paragraph


def _shows_anything(paragraph: Paragraph) -> bool:
    return bool(
        paragraph.text().strip(" \t\xa0")
        or paragraph.section
        or any(not isinstance(each, Run | Mark) for each in paragraph.inlines)
    )
