"""How large a file may be. The limits are several times a verdict of a thousand pages."""

from ml.refusal import Refusal
from ml.storage.reading import MB

UNPACKED_BYTES = 200 * MB
ARCHIVE_ENTRIES = 10_000
MARKUP_TAGS = 2_000_000
CHARACTERS = 10_000_000
PARAGRAPHS = 100_000
TEXT_RUNS = 500_000
NESTING = 250
NESTED_STORIES = 20
TABLE_COLUMNS = 256
PDF_PAGES = 2_000
PDF_PAGE_BYTES = 10 * MB


def too_large(what: str, limit: int) -> Refusal:
    """`what` goes in as a Refusal of its own, so that the window translates it too."""
    return Refusal("Документ слишком велик: {what} больше {limit}.", what=Refusal(what), limit=limit)


def too_large_unpacked() -> Refusal:
    return too_large("распакованный размер в мегабайтах", UNPACKED_BYTES // MB)


def too_much_markup() -> Refusal:
    return too_large("элементов разметки", MARKUP_TAGS)


def too_deep() -> Refusal:
    return Refusal("В документе слишком глубокая вложенность элементов.")


def damaged() -> Refusal:
    return Refusal("Файл повреждён или записан не до конца.")


def encrypted() -> Refusal:
    return Refusal("Файл зашифрован: снимите пароль в программе, где он создан.")
