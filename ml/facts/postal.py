"""Finds whole addresses, from the postcode to the flat."""

import re

from ml.facts.places import NAME, SETTLEMENT, STREET
from ml.russian.morphology import readings

_PROPER = rf"(?:{NAME}|[А-ЯЁ]{{3,}}(?:-[А-ЯЁ]+)*|[«\"][^«»\"\n]{{2,30}}[»\"])(?:-\d+)?"
_WORDS = rf"{_PROPER}(?: (?![А-ЯЁ][\w-]+ (?:[А-ЯЁ]\. ?[А-ЯЁ]\.|район|р-н|обл|кра[йя])){NAME}){{0,2}}"
_ORDINAL = r"\d{1,4}(?:-?[а-я]{1,5})? (?:лет )?"
_STREET = (
    rf"(?i:{STREET}|улице[йю]|(?:ул|пр-к?т|б-р|мкрн?|пр-д)\b\.?|шоссе|(?:проезд|тупик|микрорайон|квартал"
    rf"|тракт)[ауе]?\b"
    r"|площад[ьи]\b|набережн(?:ая|ой)|алле[яие])"
)
_SETTLEMENT = rf"(?i:{SETTLEMENT}|(?:р\.п|ст-ца|пос|г\.о|а)\.|г(?= )|пгт|[сд]нт|хутор[ае]?|аул[ае]?)"
_DWELLING = r"(?:д|вл|кв)\.|(?:дом|квартир|домовладени|владени)[а-я]{0,2}|кв\b"
_BUILDING = (
    r"(?:корп|кор|к|стр|оф|пом|комн?|уч|лит|эт|каб)\b\.?|(?:корпус|строени|офис|помещени|комнат|участ|литер"
    r"|этаж)[а-я]{0,3}"
)
_NUMBER = (
    r"\d{1,4}(?!\d|[.,]\d| ?(?:руб|год|г\.р|час|мин|кв\. ?м))(?:-?[А-Яа-я]\b(?!\.[А-Я])| [«\"][А-Яа-я][»\"]"
    r"| [А-Я](?=,))?(?:[/\\-](?:\d{1,4}[А-Яа-я]?|[А-Я])\b)*"
)
_PART = re.compile(
    r"(?<![\w.-])(?:"
    rf"(?P<street>{_STREET} ?(?:им(?:\.|ени) ?)?(?:{_ORDINAL})?(?:[А-ЯЁ]\. ?){{0,2}}{_WORDS}"
    rf"(?:,? (?!\d\d? [а-я]{{3,8}} \d{{4}}){_NUMBER})?"
    rf"|(?:{_ORDINAL})?(?:(?:Больш|Мал|Нов|Стар|Верхн|Нижн)[а-я]{{2,3}} )?{NAME} {_STREET}(?! ?[А-ЯЁ][а-яё])"
    rf"(?:,? {_NUMBER})?)"
    rf"|(?P<dwelling>(?<!л\. )(?i:{_DWELLING}) ?(?:№ ?)?{_NUMBER})"
    rf"|(?P<building>(?i:{_BUILDING}) ?(?:№ ?)?(?:{_NUMBER}|[А-ЯIVX]{{1,4}}\b))"
    rf"|(?P<settlement>(?<!\d ){_SETTLEMENT}(?:(?<=\.)| ) ?{_WORDS})"
    rf"|(?P<region>{NAME} (?:(?i:автономн|городск|муниципальн)[а-я]+ )?(?i:област[ьи]|обл\b\.?|кра[йяе]"
    rf"|район[ае]?|р-о?н[ае]?|округ[ае]?|республик[аие]|[а]?сср)(?![а-я])"
    rf"|(?i:республик[аие]|респ\.) ?{_WORDS}|Российская Федерация|Россия\b|[1-6]\d{{5}}(?=,? ?[А-ЯЁг]))"
    r")"
)
_JOINT = re.compile(r"[,; ]*(?:(?:по|в|на) )?\n?|,? ?[А-ЯЁ][\w-]+, ?|\.? ?")
_NAME_BEFORE = re.compile(r"(?:\b[1-6]\d{5},? )?\b([А-ЯЁ][\w-]+),? ?$")
_INTRODUCED = re.compile(
    r"(?:адрес[а-я]{0,2}(?: [а-я]+){0,2}|урожен[а-я]+|(?:прожива|зарегистрир|прописан)[а-я]*(?: по)?"
    r"|мест[а-я]{1,2} (?:рождения|жительства|регистрации|пребывания)"
    r"|(?:родивш|родил)[а-я]+(?: \S+){0,4}|года рождения,?|г\. ?р\.,?)[:–— -]+(?:в |во |на )?$",
    re.IGNORECASE,
)
_PLACE_NAME = re.compile(rf"(?<=[:а-я] ){NAME}")


def _is_place(word: str) -> bool:
    return any("Geox" in each.tag for each in readings(word)[:2])


def _is_introduced(text: str, start: int) -> bool:
    return _INTRODUCED.search(text, max(0, start - 60), start) is not None


def find_postal_addresses(text: str) -> list[tuple[int, int]]:
    """Spans that name a street or a dwelling, and places given as where someone lives or was born.

    A town alone, as in a court's name, is no address.
    """
    chains: list[list[re.Match[str]]] = []
    for part in _PART.finditer(text):
        if chains and _JOINT.fullmatch(text, chains[-1][-1].end(), part.start()):
            chains[-1].append(part)
        elif not part["building"]:
            chains.append([part])
    spans = []
    for chain in chains:
        start, end = chain[0].start(), chain[-1].end()
        named = _NAME_BEFORE.search(text, max(0, start - 40), start)
        if named and (_is_place(named[1]) or _is_introduced(text, named.start())):
            start = named.start()
        if any(part["street"] or part["dwelling"] for part in chain) or _is_introduced(text, start):
            spans.append((start, end))
    spans += [
        name.span()
        for name in _PLACE_NAME.finditer(text)
        if _is_place(name[0]) and _is_introduced(text, name.start())
        if not any(start <= name.start() < end for start, end in spans)
    ]
    return sorted(spans)
