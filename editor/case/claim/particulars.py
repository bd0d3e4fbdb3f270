"""The details that a claim's caption gives after a name, where they often have no labels."""

import re
from collections.abc import Iterator
from datetime import date

from editor.case.card import model
from editor.case.card.details import ADDRESS_LABEL, Detail, details_between, place_end
from editor.case.claim.dates import written_dates
from editor.case.claim.labels import ROLE_WORD
from editor.case.papers.paper import Paper
from ml.facts.identifiers import is_valid_inn, is_valid_ogrn
from ml.russian.morphology import readings

_ADDRESS_SIGN = re.compile(
    r"\b(?:ул|пр|пер|ш|д|кв|наб|мкр|г|гор|с|пос|ст|пгт|пл|обл|р-н|б-р|пр-к?т|дом|улица|проспект|шоссе|линия"
    r"|село|город|а/я)\b|^\d{6}\b",
    re.IGNORECASE,
)
_STARTS_PIECE = re.compile(r"(?:^|[,;(\0:–—] ?|\. (?=[А-ЯЁ\d])| (?:из|в) )[ \0]*(?=\w)", re.MULTILINE)
_OF_THE_CLAIM = re.compile(
    r"(?:цена \w* ?иска|сумма \w+|взыскиваем|(?:гос\w*\.? ?)?пошлина|размер \w+|г/п\b|исх\b"
    r"|^(?:приложени|подпись)|дело №"
    r"|\b(?:от )?\d\d\.\d\d\.\d{4} №|\bтема:|\bдата:)[^\n]*",
    re.IGNORECASE,
)
_YEAR_OF_BIRTH = re.compile(r"(?<=\0) ?(?:г\. ?р\.|года рождения|г\. рождения)", re.IGNORECASE)
_ROLE_AFTER_THE_NAME = re.compile(rf" [–—-] {ROLE_WORD.pattern}", re.IGNORECASE)
_TO_THE_COLON = re.compile(r"[^\d:,\n\0]{0,35}:\s*|\s*")
_YOUNGEST = 10  # years: a later date after a name is that of a signature or a contract
_BARE_NUMBER = re.compile(r"(?<![\d/-])\d{10,15}(?![\d/-])")
_RIGHT_AFTER_THE_NAME = re.compile(r"[ ,;(\n]*")


def _reads_as_an_address(place: str) -> bool:
    town = re.match(r"[А-ЯЁ][\w-]+", place)
    has_town = town and any("Geox" in each.tag for each in readings(town[0])) and re.search(r"\d", place)
    is_of_a_date = re.match(r"(?i)г\.? ?р\b|г\.?(?:,|$)|года", place)
    return not is_of_a_date and bool(
        has_town
        or _ADDRESS_SIGN.search(place)
        or re.fullmatch(r"[А-ЯЁ][^,]+, [^,]*[А-ЯЁ][^,]+,? \d.*", place)
    )


def _is_whole(text: str, start: int, end: int) -> bool:
    """It has a house, and no figure that might be a part of it is left unread on its line."""
    unread = re.split(r"[\n\0;)]|\. ", text[end:])[0]
    return bool(re.search(r"\d", text[start:end])) and not re.search(r"\d", unread)


def _address(text: str, start: int, end: int, others: list[Detail]) -> Iterator[Detail]:
    """The place after a word like «адрес», best one with a house, or else the first with a street or a town."""
    letters = list(text[start:end])
    spans = [(each.start, each.end) for each in others]
    spans += [role.span()] if (role := _ROLE_AFTER_THE_NAME.match(text, start, end)) else []
    for first, last in (*spans, *(each.span() for each in _OF_THE_CLAIM.finditer(text, start, end))):
        letters[first - start : last - start] = "\0" * (min(last, end) - first)
    left = _YEAR_OF_BIRTH.sub(lambda words: "\0" * len(words[0]), "".join(letters))
    labelled = [
        gap.end() for label in ADDRESS_LABEL.finditer(left) if (gap := _TO_THE_COLON.match(left, label.end()))
    ]
    bare = (len(left) - len(left.lstrip()), *(each.end() for each in _STARTS_PIECE.finditer(left)))
    labelled.sort(key=lambda at: not re.search(r"\d", left[at : place_end(left, at, len(left))]))
    for at in (*labelled, *bare):
        stop = place_end(left, at, len(left))
        if stop > at and (at in labelled or _reads_as_an_address(left[at:stop])):
            yield Detail(
                start + at,
                start + stop,
                model.ADDRESS,
                re.sub(r",?\s*\n", ", ", left[at:stop]).removesuffix(", В").rstrip(","),
                "" if _is_whole(left, at, stop) else "Адрес, возможно, прочитан не весь",
            )
            return


class Particulars:
    def __init__(self, paper: Paper, details: list[Detail]) -> None:
        self._text, self._details = paper.text, details
        self._dates = {start: (value, end) for value, start, end in written_dates(paper)}
        self._last_year = max((int(value[-4:]) for value, _ in self._dates.values()), default=0)
        self._last_year = date.today().year if len(self._dates) == 1 else self._last_year

    def between(self, start: int, end: int, is_listed: bool = True) -> list[Detail]:
        """In running text, the analysis knows better where an address ends."""
        found = details_between(self._details, start, end)
        others = [each for each in found if each.name != model.ADDRESS]
        if (
            not is_listed
            and len(others) < len(found)
            and not re.search(r"(?i)адрес\w*:", self._text[start:end])
        ):
            return found
        others += self._unlabelled(start, end, others)
        return sorted([*others, *_address(self._text, start, end, others)])

    def _unlabelled(self, start: int, end: int, found: list[Detail]) -> Iterator[Detail]:
        taken = {at for each in found for at in range(each.start, each.end)}
        for number in _BARE_NUMBER.finditer(self._text, start, end):
            name = model.INN if is_valid_inn(number[0]) else model.OGRN if is_valid_ogrn(number[0]) else ""
            if name and number.start() not in taken:
                yield Detail(*number.span(), name, number[0])
        gap = _RIGHT_AFTER_THE_NAME.match(self._text, start, end)
        if gap and gap.end() in self._dates and gap.end() not in taken and self._text[start - 1] not in '»")':
            value, last = self._dates[gap.end()]
            if int(value[-4:]) < self._last_year - _YOUNGEST:
                yield Detail(gap.end(), last, model.BIRTH_DATE, value, "Не сказано, что это дата рождения")
