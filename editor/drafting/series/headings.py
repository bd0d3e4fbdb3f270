"""What a column's heading says that the column holds. The meanings are the titles of templates' fields."""

import re
from functools import lru_cache
from typing import NamedTuple

from editor.case.card import model as card
from ml.russian.morphology import fold

DEBTOR, JOINT_DEBTOR, CLAIMANT = "Должник", "Солидарный должник", "Взыскатель"
NAME_PARTS = tuple(f"{DEBTOR}, {part}" for part in ("фамилия", "имя", "отчество"))
ADDRESS, BIRTH_DATE, GENDER = (f"{DEBTOR}, {each}" for each in (card.ADDRESS, card.BIRTH_DATE, "пол"))
# The parts of an address in its order, each with the word that goes before a bare number or name.
ADDRESS_PARTS = {
    "Населенный пункт": "",
    "Улица": "ул. ",
    "Дом": "д. ",
    "Корпус": "корп. ",
    "Квартира": "кв. ",
}
PASSPORT, PASSPORT_ISSUER, PASSPORT_DATE = (
    f"{DEBTOR}, {each}" for each in (card.PASSPORT, "паспорт выдан", "дата выдачи паспорта")
)
PERIOD, TOTAL, BALANCE, REMARK, ORDINAL = (
    "Период",
    "Всего",
    "Исходящее сальдо",
    "Примечание",
    "Номер по порядку",
)
CLAIMED = (card.SUM, card.INTEREST, card.PENALTY, card.FINE)

_MONEY = r"долг|задолж|недоимк|сальдо|сумм|руб"
_OF_A_PERIOD = r"(?=.*(?:период|просроч|задолж|долг|начислен))(?!.*руб)"


class Meaning(NamedTuple):
    field: str
    strength: int = 1  # of several columns that may hold the debt, the strongest is taken


# The first pattern that is found decides. An empty field means that the column is of no use to an act.
_MEANINGS = [
    (r"^(?:№|n|номер)(?: ?п ?п| по порядку| строки)?$|^п ?п$", Meaning(ORDINAL)),
    (r"\bуид\b", Meaning(card.UID)),
    (r"(?:№|номер) (?:дела|производства)|^дело\b", Meaning(card.NUMBER)),
    (r"примечан|комментар|отметк|^статус", Meaning(REMARK)),
    (r"телефон|\bтел\b|e ?mail|почта|площад|количеств|кол во|\bдней\b|месяцев|\bставк|код подразд", Meaning("")),
    (r"пошлин|\bг п\b|\bгп\b", Meaning(card.DUTY)),
    (r"(?:почтов|судебн|юридическ)\w+ расход|расход\w* на (?:почт|предст|юр|отправ)|^расходы(?: руб)?$|издержк",
     Meaning(card.COSTS)),
    (r"^(?:взыскатель|заявитель|истец|кредитор)$|наименование (?:взыскателя|кредитора)", Meaning(CLAIMANT)),
    (r"взыскател|кредитора", Meaning("")),
    (r"дата и место рожд", Meaning(BIRTH_DATE)),
    (r"место рожд|урожен", Meaning(f"{DEBTOR}, {card.BIRTH_PLACE}")),
    (r"рожд|^д ?р\b|^г ?р$", Meaning(BIRTH_DATE)),
    (r"место работы|работодател", Meaning(f"{DEBTOR}, {card.WORKPLACE}")),
    (r"\bснилс", Meaning(f"{DEBTOR}, {card.SNILS}")),
    (r"\bинн\b", Meaning(f"{DEBTOR}, {card.INN}")),
    (r"\bогрн", Meaning(f"{DEBTOR}, {card.OGRN}")),
    (r"кем выдан|орган выда", Meaning(PASSPORT_ISSUER)),
    (r"дата выдачи(?! (?:займ|кредит))|когда выдан", Meaning(PASSPORT_DATE)),
    (r"паспорт|^серия|удостоверяющ", Meaning(PASSPORT)),
    (r"^пол$", Meaning(GENDER)),
    (r"лицев|\bл ?с(?:ч|чет)?\b|\bелс\b|(?:№|номер) (?:счета|абонента)|абонентский (?:№|номер)",
     Meaning(card.PERSONAL_ACCOUNT)),
    (r"дата (?:\w+ )?(?:договора|займа|кредита)|договор\w* (?:дата|от)$", Meaning(card.CONTRACT_DATE)),
    (r"дата (?:подачи|поступления|заявления)", Meaning("Дата подачи")),
    (rf"^(?!.*(?:{_MONEY}|процент|неустойк)).*договор", Meaning(card.CONTRACT_NUMBER)),
    (r"(?:^|адрес.* )(?:город|населенный пункт|нас пункт)$", Meaning("Населенный пункт")),
    (r"\bулица$|^ул$", Meaning("Улица")),
    (r"(?:^|адрес.* |№ |номер )дома?$|^д$", Meaning("Дом")),
    (r"\bкорп(?:ус)?$", Meaning("Корпус")),
    (r"\bкв$|\bквартир[аы]$", Meaning("Квартира")),
    (r"адрес.*(?:помещени|объект|квартир|поставки|домовладени)|^(?:помещение|объект)", Meaning(card.PREMISES)),
    (r"адрес|место (?:жительства|нахождения|регистрации)|прописк|^регистрация", Meaning(ADDRESS)),
    (r"(?:вид|наименование) (?:налога|платежа)", Meaning("Вид налога")),
    (rf"^(?:дата )?(?:с|от|начала|начало)$|начало периода|^{_OF_A_PERIOD}.*\b(?:с|от|начал[оа]\b.*)$",
     Meaning(card.PERIOD_START)),
    (rf"^(?:дата )?(?:по|до|окончания|конец)$|(?:конец|окончание) периода|"
     rf"^{_OF_A_PERIOD}.*\b(?:по|до|конец|окончани[ея]\b.*)$",
     Meaning(card.PERIOD_END)),
    (r"^(?:\w+ )?период(?! .*руб)(?<!за период)|^за период$|^(?:месяц|год)$", Meaning(PERIOD)),
    (r"^дата|^срок|^месяц|входящ|на начало|оплач|оплата|уплач|погаш|перерасч|\bкредит$|переплат|субсид|лимит",
     Meaning("")),
    (r"\bпен[ияей]\b|пеней|неустойк", Meaning(card.PENALTY)),
    (r"штраф", Meaning(card.FINE)),
    (r"процент|%", Meaning(card.INTEREST)),
    (r"основн|\bосн\b|\bтело\b|\bод\b|недоимк", Meaning(card.SUM, 6)),
    (r"всего|итог|общ(?:ая|ий)|к взысканию|цена иска|сумма (?:иска|требован)", Meaning(TOTAL)),
    (r"сумма (?:займа|кредита|договора)|выдано|начислен", Meaning("")),
    (r"просроченн", Meaning(card.SUM, 5)),
    (r"\bдолг|задолж", Meaning(card.SUM, 4)),
    (r"сальдо", Meaning(card.SUM, 3)),
    (r"исходящ|остаток|к оплате|взнос|налога?(?: руб)?$", Meaning(card.SUM, 2)),
    (r"^сумма", Meaning(card.SUM)),
    (r"созаемщик|поручител|солидарн|сособственник|соответчик|содолжник|второй должник", Meaning(JOINT_DEBTOR)),
    (r"^(?!.*(?:имя|отчество|инициал)).*фамилия", Meaning(NAME_PARTS[0])),
    (r"^(?!.*(?:фамилия|отчество)).*\bимя\b", Meaning(NAME_PARTS[1])),
    (r"^(?!.*(?:фамилия|имя)).*отчество", Meaning(NAME_PARTS[2])),
    (r"\bф ?и ?о\b|фамилия|должник|ответчик", Meaning(DEBTOR, 3)),
    (r"собственник|нанимател|съемщик|абонент|заемщик|плательщик|потребител|владел|клиент|жилец", Meaning(DEBTOR, 2)),
    (r"контрагент|наименование|^лицо", Meaning(DEBTOR)),
]  # fmt: skip
_PATTERNS = [(re.compile(pattern), meaning) for pattern, meaning in _MEANINGS]
KNOWN_FIELDS = tuple(dict.fromkeys(meaning.field for _, meaning in _MEANINGS if meaning.field))


def heading_id(heading: str) -> str:
    """The words alone, so that «Ф.И.О.» is «ф и о», and a word that was hyphenated to fit its cell is whole."""
    return " ".join(re.findall(r"[^\W_]+|[№%]", re.sub(r"(?<=[а-я])- (?=[а-я])", "", fold(heading))))


@lru_cache(maxsize=4096)
def meaning_of(heading: str) -> Meaning:
    words = heading_id(heading[:200])
    return next((meaning for pattern, meaning in _PATTERNS if pattern.search(words)), Meaning(""))
