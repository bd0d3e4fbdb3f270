"""The header and the footer of a page, and the room that they leave to its text."""

from typing import Literal, NamedTuple

from editor.document.model import Section, margin_owner, margin_story
from editor.ui.pages.floats import Area, Obstacle
from editor.ui.pages.page import Page, Slice, obstacles_of
from editor.ui.pages.typesetter import Typesetter
from editor.ui.text.formats import UNIT

Margin = Literal["header", "footer"]
MARGINS: tuple[Margin, Margin] = ("header", "footer")


class Room(NamedTuple):
    top: float
    bottom: float
    obstacles: list[Obstacle]


def margin_kind(page: Page, section: Section) -> str:
    """The prefix of the names of its two stories."""
    if page.opens_section and section.different_first_page:
        return "first_"
    return "even_" if section.page.even_and_odd and page.number % 2 == 0 else ""


def set_margin(typesetter: Typesetter, sections: list[Section], page: Page, which: Margin) -> Slice:
    name, setup = margin_kind(page, sections[page.section]) + which, page.setup
    story = typesetter.of(margin_story(margin_owner(sections, page.section, name), name))

    def set_at(top: float) -> Slice:
        area = Area(setup.text_width * UNIT, page.sheet.translated(0, -top), page.margins.translated(0, -top))
        return Slice.whole(story.flow(area), top)

    if which == "header":
        return set_at(setup.header_distance * UNIT)
    bottom = (setup.height - setup.footer_distance) * UNIT
    return set_at(bottom - set_at(bottom).piece.height)


def room_on(typesetter: Typesetter, sections: list[Section], page: Page) -> Room:
    top, bottom, obstacles = page.margins.top(), page.margins.bottom(), []
    for which in MARGINS:
        name = margin_kind(page, sections[page.section]) + which
        if getattr(sections[margin_owner(sections, page.section, name)], name):
            part = set_margin(typesetter, sections, page, which)
            obstacles += obstacles_of([part])
            if which == "header":
                top = max(top, part.shift + part.piece.height)
            else:
                bottom = min(bottom, part.shift)
    # However much a header holds, the text keeps a strip of the page, or there would be no end of pages.
    least = page.sheet.height() / 10
    top = min(top, page.sheet.bottom() - 2 * least)
    return Room(
        top, max(bottom, top + least), [each for each in obstacles if each.bottom > top and each.top < bottom]
    )
