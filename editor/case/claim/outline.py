"""Where a claim's caption, title and demands are."""

import re
from typing import NamedTuple

from editor.case.claim.labels import NUMBERING, TITLE
from ml.russian.morphology import readings
from ml.russian.sentences import Sentences

_ASKING = (
    r"п ?р ?о ?(?:ш ?у|с ?и ?м|с ?и ?т|с ?я ?т)|требую|требуем|ходатайству(?:ю|ем)|(?:хочу|хотим),? чтобы"
)
_WHOM = r"(?:,? (?:уважаемый )?с ?у ?д| вас| мирового судью| арбитражный суд)?"
_HEADING = (
    r"(?:(?:исковые|наши|мои|заявленные) )?требовани[яе](?: (?:истца|заявителя|к ответчику))?|просительная часть"
    r"|просьба(?: к суду)?|(?:что|чего|о ч[её]м) (?:я )?(?:про(?:шу|сим|сит)|хочу)(?: \w+)?\??|суть требований"
)
_ASKS = re.compile(
    rf"^(?:{NUMBERING})?(?P<heading>{_HEADING})(?: ?[:–—]\s*|\.?\n)(?:(?:{_ASKING}){_WHOM}\b ?:?\s*)?"
    rf"|(?<![а-яё])(?:{_ASKING}){_WHOM}(?![а-яё])(?P<colon> ?:|(?=\n))?\s*",
    re.IGNORECASE | re.MULTILINE,
)
_BY_THE_WAY = re.compile(
    r"считать|учесть|учитывать|принять во вним|обратить вним|рассмотреть|приобщить|извещать|уведом", re.I
)
_CONCLUDES = re.compile("основании|руководствуясь|изложенн", re.IGNORECASE)
_COMMAND = re.compile(
    rf"(?:^(?:{NUMBERING})?|(?<=[.:] ))(?=(?:взыскать|признать|обязать|расторгнуть|выселить|установить)\b)",
    re.IGNORECASE | re.MULTILINE,
)
_ATTACHMENTS = re.compile(
    rf"(?:{NUMBERING})?(?:приложени[ея]\b|копии:|перечень прилага|к (?:иску|заявлению) прилага|прилага\w+|список "
    r"|реестр )",
    re.I,
)
_LISTED = re.compile(
    rf"(?:{NUMBERING})(?=[^\W\d])|(?:\d[\d ,.]*)? ?[а-яё]+\b(?! \d{{4}})|\d[\d ,.]* ?(?:руб|₽)"
)
_WORD = re.compile(r"[а-яё]+", re.IGNORECASE)
_TO_THE_VERB = 120  # characters between «прошу» and what is asked
# The verbs that a caption may have.
_OF_A_CAPTION = re.compile(
    r"прожива|жив[уёе]|зарегистр|пропис|выдан|освобожд|родил|действ|наход|[уо]плач|подаё?е?тся|работа|имеет|извест"
)


class Outline(NamedTuple):
    title_start: int  # with no title, where the running text starts
    title_end: int
    asking: int  # where «прошу» stands
    demands_start: int
    demands_end: int

    @property
    def has_title(self) -> bool:
        return self.title_start < self.title_end


def is_infinitive(word: str) -> bool:
    return word.lower() == "пусть" or any(each.tag.POS == "INFN" for each in readings(word)[:1])


def is_prose(line: str) -> bool:
    """Whether it tells something, as against naming and listing."""
    line = line.lower() if line.isupper() and len(line) > 80 else line
    words = re.findall(
        r"\b[а-яё]{4,}|^[А-ЯЁ][а-яё]+(?= [а-яё])", re.sub(r"«[^»]*»|\([^)]*\)", "", line[:1000])
    )
    verbs = (word for word in words if any(each.tag.POS in ("VERB", "PRTS") for each in readings(word)[:1]))
    return any(not _OF_A_CAPTION.match(word.lower()) for word in verbs)


def _prayer(text: str, start: int) -> re.Match[str] | None:
    """Of several «прошу», the one that a list follows, or else the first that asks for more than attention."""
    found = []
    for ask in _ASKS.finditer(text, start):
        words = _WORD.finditer(text, ask.end(), ask.end() + _TO_THE_VERB)
        verb = next((word for word in words if is_infinitive(word[0])), None)
        is_listing = ask["colon"] is not None or ask["heading"] is not None
        if is_listing or not (verb and _BY_THE_WAY.match(text, verb.start())):
            concludes = _CONCLUDES.search(text, max(0, ask.start() - 250), ask.start()) is not None
            found.append(((verb is not None, is_listing, concludes), ask))
    best = max(found, key=lambda each: each[0], default=None)
    return best[1] if best and best[0][0] else _COMMAND.search(text, start) or (best[1] if best else None)


def _end_of_demands(text: str, start: int) -> int:
    """They go on while sentences are items of a list or have an infinitive. A signature is neither."""
    end, is_open = start, True
    for first, last in Sentences(text[start:]).spans():
        sentence = text[start + first : start + last]
        is_number = re.fullmatch(NUMBERING, sentence) is not None
        asks = any(map(is_infinitive, _WORD.findall(sentence)))
        if _ATTACHMENTS.match(sentence) or not (is_open or asks or is_number or _LISTED.match(sentence)):
            break
        end, is_open = (
            start + last,
            is_number
            or sentence.endswith((":", ";", ","))
            or (sentence.endswith(("РУБ.", "КОП.")) and text.startswith(" ", start + last)),
        )
    signed = re.compile(
        r"(?<=[.!]) (?:[«\"]?\d\d?[»\"]?[. ](?:\d\d?\.|[а-я]{3,8} )\d{2,4}[^\n]{0,40}|\d{1,2}\.)$"
    ).search(text, start, end)
    return signed.start() if signed else end


def find_outline(text: str) -> Outline:
    title = TITLE.search(text)
    lines = re.finditer("[^\n]+", text[: title.start()] if title else text)
    prose = next((line.start() for line in lines if is_prose(line[0])), len(text))
    is_titled = title is not None and (title.start() <= prose or title.start() < len(text) * 0.7)
    prayer = _prayer(text, title.end() if title and is_titled else 0)
    start, end = (
        title.span() if title and is_titled else (min(prose, prayer.start() if prayer else prose),) * 2
    )
    if prayer is None:
        return Outline(start, end, len(text), len(text), len(text))
    return Outline(start, end, prayer.start(), prayer.end(), _end_of_demands(text, prayer.end()))
