"""The brackets that shape a template and leave no trace in the act. This is a stored format.

[если Ответчик: организация] … [иначе если не Неустойка или Проценты] … [иначе] … [конец]
[для каждого: Должник] … [между] … [конец]
[вопрос Наказание: штраф/арест]
[только Подсудимый: гражданин]
"""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from editor.case.card.model import name_id
from editor.drafting.templates.fields import Field, parse_field

Kind = Literal["if", "else_if", "else", "each", "between", "end", "question", "only"]
OPENING: tuple[Kind, ...] = ("if", "each")
STANDALONE: tuple[Kind, ...] = ("question", "only")  # they count in a template that has no conditions too

_TAG = re.compile(
    r"(?P<end>конец(?: если)?)$|(?P<between>между)$|(?P<else>иначе)$|(?P<else_if>иначе,? если )|(?P<if>если )"
    r"|(?P<each>для кажд(?:ого|ой)(?: ?: ?| ))|(?P<question>вопрос (?=(?-i:[А-ЯЁ])[^:]+:.))"
    r"|(?P<only>только (?=(?-i:[А-ЯЁ])[^:]+: ?(?:гражданин|организация)$))",
    re.IGNORECASE,
)
# An answer may itself hold «или», so only a capital starts the next test.
_OR = re.compile(r" или (?=(?:не )?[А-ЯЁ])")


class Test(NamedTuple):
    """One comparison of a condition. Without `states` it asks whether the subject is there at all."""

    subject: Field
    states: tuple[str, ...] = ()
    is_negated: bool = False


class Tag(NamedTuple):
    kind: Kind
    written: str
    tests: tuple[Test, ...] = ()  # any one is enough; a loop's role or a question is the only one


def _test(written: str) -> Test:
    is_negated = name_id(written).startswith("не ")
    subject, _, states = written[3 * is_negated :].partition(":")
    return Test(
        parse_field(subject), tuple(filter(None, (each.strip() for each in states.split("/")))), is_negated
    )


@lru_cache(maxsize=2048)
def parse_tag(inside: str) -> Tag | None:
    """None for a field."""
    inside = " ".join(inside.split())
    if (match := _TAG.match(inside)) is None:
        return None
    rest = inside[match.end() :]
    return Tag(cast(Kind, match.lastgroup), f"[{inside}]", tuple(map(_test, _OR.split(rest))) if rest else ())
