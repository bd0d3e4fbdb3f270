"""Finds the words that decide a case."""

import re
from collections.abc import Iterator

_RESULT = r"(?:удовлетворени|отклонени|отмене|изменени|прекращени|оставлени)"
_PUNISHMENT = (
    r"(?:штраф|арест|предупреждени|лишени|ограничени|конфискаци|дисквалификаци|выдворени|приостановлени"
    r"|(?:обязательн|исправительн|принудительн|пожизненн)[а-я]+)"
)
_SAME_SENTENCE = r"(?:[^.;\n]|\.(?! [А-ЯЁ][а-яё]))"
# A pattern that ends in `$` catches a phrase whose rest is not in view yet.
_DECIDING = re.compile(
    r"\b(?:"
    r"удовлетворить|отказать|оправдать|отменить|отклонить|прекратить|удовлетворяет|отказывает"
    r"|(?:не)?винов(?:ным|ной|ными|ен|на)\b(?! (?:в совершении [а-я]+ )?призна)|невиновн[а-я]+"
    rf"|(?:не )?(?:подлеж[а-я]+|мо(?:жет|гут) быть)(?= (?:[а-я]+ )?(?:{_RESULT}|удовлетворен)| ?[а-я]{{0,9}}$)"
    r"|не(?= подл| ?$)"
    r"|удовлетворению|отклонению|отмене(?= с | в | по |[,.])"
    r"|признать(?=" + _SAME_SENTENCE + r"{0,80}?(?:винов|незаконн|недействит|$))"
    r"|оставить(?=" + _SAME_SENTENCE + r"{0,80}?(?: без\b|$))"
    r")",
    re.IGNORECASE,
)
_IN_CONTEXT = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?:наказани|взыскани[ея]\b(?= в виде))[а-я]*"
        + _SAME_SENTENCE
        + r"{0,120}? в виде (?P<word>[а-я]+)",
        r"(?:назнач|подверг|приговор(?:ить|ил)|наказани)"
        + _SAME_SENTENCE
        + rf"{{0,80}}?\b(?P<word>{_PUNISHMENT})",
        rf"административн[а-я]+ (?P<word>{_PUNISHMENT})",
        r"(?<!местах )(?<!мест )(?<!места )\b(?P<word>(?:лишени|ограничени)[а-я]+) своб",
        r"\b(?P<word>(?:обязательн|исправительн|принудительн)[а-я]+) работ",
        r"считать (?P<word>условн)",
        r"удовлетвор(?:ить|ению) (?P<word>частично|полностью|в (?:полном|части))",
        r"подлеж[а-я]+ (?P<word>частичн|полн|отмене|изменению|прекращению|оставлению)",
        r"(?:удовлетворению|отмене|изменению) (?P<word>не|подлеж)",
        r"быть (?P<word>удовлетворен|отменен)",
        r"оставить" + _SAME_SENTENCE + r"{0,120}? без (?P<word>удовлетв|изменен|рассмотр|движен)",
        r"(?:^|\n|[а-я][.:] )(?P<word>в удовлетворении)",
        r"(?:\n|: )(?P<word>в (?:иске|удовлетворении)|изменить)",
        r"(?:приговор|решение|постановление|определение)\b" + _SAME_SENTENCE + r"{0,160}? (?P<word>изменить)",
        r"(?:р ?е ?ш ?и ?л) ?:\s*(?P<word>взыскать|обязать|расторгнуть)",
    )
]
_MAY_DECIDE = re.compile(
    r"в виде|удовлетв|подлеж|изменить|без |в иске|условн|отменен|:\s*(?:взыск|обяз|растор)|" + _PUNISHMENT,
    re.IGNORECASE,
)


def find_outcomes(text: str, start: int) -> Iterator[int]:
    """Where the deciding words begin, at `start` or later."""
    for match in _DECIDING.finditer(text, start):
        yield match.start()
    if _MAY_DECIDE.search(text, max(0, start - 30)):
        for pattern in _IN_CONTEXT:
            position = 0
            while match := pattern.search(text, position):  # type: ignore[assignment]
                if match.start("word") >= start:
                    yield match.start("word")
                position = match.start() + 1
