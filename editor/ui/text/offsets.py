"""Qt counts UTF-16 units and Python counts code points, so an emoji is two in one and one in the other."""


def qt_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def split_at(text: str, qt_offset: int) -> tuple[str, str]:
    head = text.encode("utf-16-le", "surrogatepass")[: qt_offset * 2].decode("utf-16-le", "surrogatepass")
    return head, text[len(head) :]


def is_narrow(text: str) -> bool:
    """Whether the two count it alike."""
    return qt_length(text) == len(text)


def qt_span(text: str, start: int, end: int) -> tuple[int, int]:
    qt_start = qt_length(text[:start])
    return qt_start, qt_start + qt_length(text[start:end])
