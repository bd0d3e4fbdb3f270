"""Page set-up and page numbers."""

from dataclasses import replace

from editor.document.model import Block, Document, PageField, Paragraph, Run
from editor.document.styles import CharStyle, PageSetup, ParagraphStyle
from editor.ui.dialogs.form import CM, Form
from editor.ui.dialogs.paragraph import alignments
from editor.ui.text.search import MARGIN_STORIES
from editor.ui.translation import tr
from editor.ui.view.page_view import PageView


def edit_page_setup(view: PageView) -> None:
    furniture, form = view.text.furniture, Form(view, tr("Параметры страницы"))
    setup = furniture.page
    form.heading(tr("Лист"))
    orientations = {False: tr("Книжная"), True: tr("Альбомная")}
    orientation = form.choice("landscape", tr("Ориентация"), orientations, setup.width > setup.height)
    sides = [
        form.centimetres(name, label, getattr(setup, name), least=5, most=120)
        for name, label in (("width", tr("Ширина")), ("height", tr("Высота")))
    ]

    def turn() -> None:
        for box, value in zip(
            sides, sorted((box.value() for box in sides), reverse=orientation.currentData()), strict=True
        ):
            box.setValue(value)

    orientation.currentIndexChanged.connect(turn)
    form.heading(tr("Поля"))
    for name, label in (
        ("left", tr("Слева")),
        ("right", tr("Справа")),
        ("top", tr("Сверху")),
        ("bottom", tr("Снизу")),
    ):
        form.centimetres(name, label, getattr(setup, name))
    form.heading(tr("От края листа до колонтитула"))
    form.centimetres("header_distance", tr("Сверху"), setup.header_distance, most=10)
    form.centimetres("footer_distance", tr("Снизу"), setup.footer_distance, most=10)

    def chosen() -> PageSetup:
        return replace(
            setup, **{name: value for name, value in form.changes().items() if name != "landscape"}
        )

    def problem() -> str:
        new = chosen()
        is_too_small = min(new.text_width, new.height - new.top - new.bottom) < 2 * CM
        return tr("С такими полями для текста не остаётся места.") if is_too_small else ""

    form.problem = problem
    if form.ask() and chosen() != setup:
        view.editor.set_furniture(replace(furniture, page=chosen()))


def _numbered_paragraph(story: list[Block]) -> Paragraph | None:
    paragraphs = Document(story).paragraphs()
    return next(
        (each for each in paragraphs if any(isinstance(item, PageField) for item in each.inlines)), None
    )


def _without_numbers(story: list[Block]) -> list[Block]:
    """Drops each paragraph that is only a page number, and the number from any other."""
    kept: list[Block] = []
    for block in story:
        if isinstance(block, Paragraph) and _numbered_paragraph([block]):
            block = replace(
                block, inlines=[item for item in block.inlines if not isinstance(item, PageField)]
            )
            if all(isinstance(item, Run) and not item.text.strip() for item in block.inlines):
                continue
        kept.append(block)
    return kept


def edit_page_numbers(view: PageView) -> None:
    furniture, form = view.text.furniture, Form(view, tr("Номера страниц"))
    found = {which: _numbered_paragraph(getattr(furniture, which)) for which in ("header", "footer")}
    place = next((which for which in found if found[which]), "header")
    style = CharStyle(view.editor.char_style.font, 12)
    number = found[place] or Paragraph([], ParagraphStyle("center"), style)
    on_first = not furniture.different_first_page or _numbered_paragraph(getattr(furniture, f"first_{place}"))
    places = {"header": tr("Вверху страницы"), "footer": tr("Внизу страницы"), "": tr("Без номеров")}
    form.choice("place", tr("Положение"), places, place)
    form.choice("alignment", tr("Выравнивание"), alignments(), number.style.alignment)
    form.count("first_number", tr("Начать с"), furniture.page.first_number, 0, 9999)
    form.switch("on_first", tr("Номер на первой странице"), bool(found[place] and on_first))
    if not form.ask():
        return
    values = form.values()
    stories = {name: _without_numbers(getattr(furniture, name)) for name in MARGIN_STORIES}
    differs = furniture.different_first_page
    if place := values["place"]:
        number = Paragraph(
            [PageField("page", number.mark)], ParagraphStyle(values["alignment"] or "center"), number.mark
        )
        if not differs and not values["on_first"]:  # page 1 keeps whatever else the margins hold
            differs, stories["first_header"], stories["first_footer"] = (
                True,
                stories["header"],
                stories["footer"],
            )
        for name in (place, f"first_{place}") if differs and values["on_first"] else (place,):
            stories[name] = [number, *stories[name]]
    page = replace(furniture.page, first_number=values["first_number"])
    view.editor.set_furniture(replace(furniture, page=page, different_first_page=differs, **stories))  # type: ignore[arg-type]
