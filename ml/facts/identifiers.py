"""Finds numbers that identify a case, a person or a thing, and verifies their check digits."""

import re
from typing import NamedTuple

from ml.facts.citations import find_citations

_LABEL_END = r"[ \t]*(?:[а-я]+(?:ля|ка|ца|ого|ии)[ \t]*)?[:№\-–— \t]*"
_PLATE_LETTER = "[АВЕКМНОРСТУХABEKMHOPCTYXавекмнорстух]"
_NUMBER = r"\d(?:[ -]?\d)*"
# Where two overlap, the earlier kind wins. The group `value` is the identifier without its label.
_PATTERNS = {
    "uid": r"(?<![\dA-Z])(?P<value>\d{1,3} ?[A-ZА-Я]{2} ?\d{3,5} ?(?:[-–‑] ?\d{1,7} ?){2,3}[-–‑] ?\d{1,3})"
    r"(?!\d)",
    "labelled uid": rf"\bУИД{_LABEL_END}(?P<value>\d[\dA-Za-zА-Я–‑-]{{9,}})(?![\w*№<…])",
    "inn": rf"(?<!/)\bИНН(?: ?/ ?[А-Я]{{3,6}})?{_LABEL_END}(?P<value>\d{{5,}}|\d{{2,4}}(?: "
    r"\d{{2,6}}){{1,3}})(?![\d*])",
    "ogrn": rf"(?<!/)\bОГРН(?:ИП)?(?: ?/ ?ИНН)?{_LABEL_END}(?P<value>\d{{5,}})(?![\d*])",
    "snils": rf"\bСНИЛС{_LABEL_END}(?P<value>{_NUMBER})",
    "bare snils": r"(?<![\d-])(?P<value>\d{3}-\d{3}-\d{3}[ -]\d\d)(?![\d-])",
    "email": r"(?<![\w.+-])(?P<value>[\w.+-]+@[\w-]+(?:\.[\w-]+)+)",
    "cadastral": r"(?<![\d:])(?P<value>\d\d: ?\d\d: ?\d{5,7}(?:: ?\d+)+(?:[-/]\d+)*)",
    "vin": r"\b(?=[\dA-ZА-Я]{0,12}[A-ZА-Я])(?P<value>[\dA-ZА-Я]{13}\d{4})\b",
    "labelled vin": r"(?:\b(?:VIN|ВИН)\b\)?|\b(?:кузов|двигател|шасси|рам)[аяыь]?\b)[:№\-–—( ]+(?:номер )?"
    r"(?P<value>(?=[A-ZА-Я-]*\d)[\dA-ZА-Я-]{6,}(?: \d{5,})?)",
    "plate": rf"(?<![\w.])(?P<value>{_PLATE_LETTER} ?\d{{3}} ?{_PLATE_LETTER}{{2}}(?:[ /–-]{{0,3}}\d{{2,3}}"
    r"(?!\d)"
    r"(?: ?(?:RUS|rus|РУС|рус|регион[а]?)\b)?|(?<=[A-ZА-Я]{2})\b))",
    "labelled plate": r"(?:г/н|г\.н\.|г\.р\.з\.?|\bгрз|\bГРЗ|\bгос\. ?(?:номер|знак)[а-я]{0,2}"
    "|\bгосномер[а-я]{0,2}"
    r"|\bрег[а-я.]+ ?знак[а-я]{0,2})[:№\-–—« ]*(?P<value>(?=[^\d\n]{0,3}\d{3})[\dA-ZА-Я]+"
    r"(?:[ /]?[\dA-ZА-Я]+\b){0,3})",
    "passport": r"(?<![\d.,/-])(?P<value>\d\d ?\d\d,? ?(?:(?:№|N|номер) ?| )\d{6})(?![\d/-]|[.,]\d| ?руб)",
    "account": r"(?<!\d)(?P<value>\d{20}|\d{5}[ .]\d{3}[ .]\d[ .]?\d{4}[ .]?\d{7}|\d{4}(?: \d{4}){4})(?!\d)",
    "card": r"(?<![\d*])(?P<value>\d{4}(?:[ -]?[\d*]{4}){2}[ -]?\d{4}(?: ?\d\d)?)(?!\d)",
    "phone": r"(?<![\d/.,-])(?P<value>(?:(?:\+ ?\d{1,3}|8|7)[ -]?)?(?:\( ?\d{3,5} ?\)[ -]?\d(?:[ -]?\d){4,6}"
    r"|\d{3}[ -]\d{3}[ -]\d\d[ -]\d\d)|(?:\+ ?\d{1,3}|8|7)[ -]?\d{3}[ -]?\d(?:[ -]?\d){6})(?!\d|[.,]\d"
    r"| ?руб)",
    "labelled phone": r"(?:\b[Тт]ел\b\.?|\b[Тт]елефон[а-я]{0,2}|\bфакс[а-я]?|\bабонентск[а-я]+ "
    "номер[а-я]{0,2})"
    r"[:№\-–— ]*(?P<value>\+?\d(?:[ -]?\d){4,12})(?![\d.,]*\d| ?руб)",
    "link": r"(?P<value>(?:https?://|www\.|\b(?:vk|ok|t|instagram|facebook)\.(?:com|ru|me)/)[^\s<>«»\"]*[\w/]"
    r"|(?<![\w.])@[A-Za-z][\w.]{3,}\w)",
    "long": r"(?<![\d/.,-])(?P<value>\d{9,})(?!\d|[.,]\d| ?(?:\(|руб))",
}
_COMPILED = [(name.split()[-1], re.compile(pattern)) for name, pattern in _PATTERNS.items()]
_CODE = (
    r"(?=[^\s\d]{0,8}\d|[A-ZА-Я]{1,4} \d)(?:[A-ZА-Я]{1,4} )?[\wА-Я]+(?:[-/\\.][\dA-ZА-Яа-я]+)*"
    r"(?: [A-ZА-Я]{2} \d{5,}| \d{5,}(?! ?руб|[.,]\d))?"
)
_SERIES = r"(?:\d\d ?(?:\d\d|[A-ZА-Я]{2})|[IVX]{1,4} ?-? ?[А-Я]{2}|[A-ZА-Я]{2,3})"
_DOCUMENT_NUMBER = re.compile(
    rf"\b(?:[Сс]ери[яиий]й?|сер\.):? (?P<series>{_SERIES}(?:,? ?(?:№|N|номер)? ?\d{{4,}})?)(?!\w)"
    rf"|(?P<unlabelled>\b{_SERIES} ?№? ?\d{{6,10}})(?![\d/-]|[.,]\d| ?руб)(?<!ИНН \d{{10}})(?<!(?:БИК"
    rf"|КПП) \d{{9}})"
    rf"|(?:№|\bN\b|\bномер(?:ом|а)?\b) *(?P<number>{_CODE})"
)
_PUBLIC_NUMBER = re.compile(r"(?i:судебн[а-я]+ участ[а-я]+|с/у|правил[а-я]*|закон[а-я]*|положени[а-я]+) ?$")
_UID = re.compile(r"\d\d[A-Z]{2}\d{4}-\d\d-\d{4}-\d{6}-\d\d")
_INN_WEIGHTS = (3, 7, 2, 4, 10, 3, 5, 9, 4, 6, 8)
_LATIN_TWINS = str.maketrans("АВЕКМНОРСТХ–‑", "ABEKMHOPCTX--", " ")


class Identifier(NamedTuple):
    kind: (
        str  # uid, inn, ogrn, snils, email, cadastral, vin, plate, passport, account, card, phone, link, long
    )
    start: int
    end: int


def find_identifiers(text: str) -> list[Identifier]:
    """By start, none overlapping. A «long» one is any other run of nine digits or more."""
    taken = bytearray(len(text))
    found = []
    for kind, pattern in _COMPILED:
        for match in pattern.finditer(text):
            start, end = match.span("value")
            if 1 not in taken[start:end]:
                taken[start:end] = b"\1" * (end - start)
                found.append(Identifier(kind, start, end))
    return sorted(found, key=lambda each: each.start)


def find_document_numbers(text: str) -> list[tuple[int, int]]:
    """Spans of whatever follows «№» or «серия», save the numbers of laws and of judicial districts."""
    cited = {position for start, end in find_citations(text) for position in range(start, end)}
    return [
        match.span(match.lastgroup or 0)
        for match in _DOCUMENT_NUMBER.finditer(text)
        if match.end() - 1 not in cited
        and not _PUBLIC_NUMBER.search(text, max(0, match.start() - 25), match.start())
        if not match[0].endswith(("-П", "-О"))  # the Constitutional Court's
    ]


def normal_uid(text: str) -> str | None:
    """The УИД in Latin letters and without spaces, if it has the right shape."""
    uid = text.translate(_LATIN_TWINS)
    return uid if _UID.fullmatch(uid) else None


def is_valid_uid(uid: str) -> bool:
    return int("".join(str(int(sign, 36)) for sign in uid if sign != "-")) % 97 == 1


def is_valid_inn(digits: str) -> bool:
    def holds(count: int) -> bool:
        total = sum(int(digit) * weight for digit, weight in zip(digits, _INN_WEIGHTS[-count:], strict=False))
        return total % 11 % 10 == int(digits[count])

    return holds(9) if len(digits) == 10 else len(digits) == 12 and holds(10) and holds(11)


def is_valid_ogrn(digits: str) -> bool:
    return len(digits) in (13, 15) and int(digits[:-1]) % (len(digits) - 2) % 10 == int(digits[-1])


def is_valid_snils(digits: str) -> bool:
    total = sum(int(digit) * (9 - place) for place, digit in enumerate(digits[:9]))
    return len(digits) == 11 and total % 101 % 100 == int(digits[9:])
