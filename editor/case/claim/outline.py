"""Where a claim's caption, title and demands are."""

import re
from typing import NamedTuple

from editor.case.claim.labels import TITLE
from ml.russian.morphology import readings

_LONGEST_CAPTION_LINE = 300  # with no title, the first longer line of running text starts the claim itself
_ASKS = re.compile(
    r"(?<![а-яё])п ?р ?о ?(?:ш ?у|с ?и ?м|с ?и ?т|с ?я ?т)(?: (?:уважаемый )?с ?у ?д| вас| мирового судью)?"
    r"(?![а-яё])(?P<colon> ?:|(?=\n))?\s*"
    r"|^(?:[IVX\d]+\. )?(?P<heading>(?:исковые )?требования(?: истца| заявителя)?|просительная часть)(?::\s*|\n)"
    r"|\bтребу(?:ю|ем)\b:?\s*",
    re.IGNORECASE | re.MULTILINE,
)
_BY_THE_WAY = re.compile(
    r"учесть|учитывать|принять во вним|обратить вним|рассмотреть|приобщить|извещать|уведом", re.I
)
_COMMAND = re.compile(
    r"^(?:\d+[.)] ?|[–—•-] ?)?(?=(?:взыскать|признать|обязать|расторгнуть|выселить|установить)\b)",
    re.I | re.M,
)
_DATE_LINE = r"(?:дата[^\n\d]{0,25})?[«\"]?\d{1,2}[»\"]?(?:\.\d\d?\.| ?[а-я]{3,8} )\d{2,4}[^\n]{0,60}"
_AFTER_DEMANDS = re.compile(
    r"(?:^|(?<=\. ))(?:[IVX\d]+\. )?(?:приложени[ея]\b|перечень прилага|к (?:иску|заявлению) прилага"
    rf"|прилага\w+|список \w+|реестр \w+)|^(?:{_DATE_LINE}$"
    r"|(?:представитель|подпись|директор|генеральный|председатель|начальник|заместитель|руководитель|истец"
    r"|истцы|заявитель|с уважением|юрисконсульт|адвокат|глава|прокурор|и\. ?о\.)\b[^\n]{0,120}$"
    r"|(?-i:(?:[А-ЯЁ]\. ?[А-ЯЁ]\. ?[А-ЯЁ][а-яё]+|[А-ЯЁ][а-яё]+ [А-ЯЁ]\. ?[А-ЯЁ]\.|[А-ЯЁ][а-яё]+,? "
    r"(?=\d\d?\.\d\d\.))[^\n]{0,25}$))",
    re.IGNORECASE | re.MULTILINE,
)
_WORD = re.compile(r"[а-яё]+", re.IGNORECASE)
_TO_THE_VERB = 120  # characters between «прошу» and what is asked


class Outline(NamedTuple):
    caption_end: int
    title_end: int
    asking: int  # where «прошу» stands
    demands_start: int
    demands_end: int


def is_infinitive(word: str) -> bool:
    return word.lower() == "пусть" or any(each.tag.POS == "INFN" for each in readings(word)[:1])


def _prayer(text: str, start: int) -> re.Match[str] | None:
    """Of several «прошу», the one that a list follows, or else the first that asks for more than attention."""
    found = []
    for ask in _ASKS.finditer(text, start):
        words = _WORD.finditer(text, ask.end(), ask.end() + _TO_THE_VERB)
        verb = next((word for word in words if is_infinitive(word[0])), None)
        if verb and not _BY_THE_WAY.match(text, verb.start()):
            found.append(ask)
    listing = [ask for ask in found if ask["colon"] is not None or ask["heading"]]
    concluding = [
        ask
        for ask in found
        if re.search("(?i)основании|руководствуясь", text[max(0, ask.start() - 250) : ask.start()])
    ]
    return next(iter(listing or concluding or found), None) or _COMMAND.search(text, start)


def find_outline(text: str) -> Outline:
    title = TITLE.search(text)
    if title:
        caption_end, title_end = title.span()
    else:
        prose = re.search(
            rf"^(?:Я, |[^\n:]{{{_LONGEST_CAPTION_LINE}}}|.*\bпро(?:шу|сим|сит)\b)",
            text,
            re.MULTILINE | re.IGNORECASE,
        )
        caption_end = title_end = prose.start() if prose else len(text)
    prayer = _prayer(text, title_end)
    if prayer is None:
        return Outline(caption_end, title_end, len(text), len(text), len(text))
    after = _AFTER_DEMANDS.search(text, prayer.end() + 1)
    return Outline(
        caption_end, title_end, prayer.start(), prayer.end(), after.start() if after else len(text)
    )
