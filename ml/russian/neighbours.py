"""The words on one side of a place in a sentence, with whatever is particular to one act taken out."""

import re
from functools import lru_cache

from ml.russian.morphology import fold, is_name_reading, lemma, readings

NAME, TITLE, EDGE = "<name>", "<title>", "<edge>"
PREDICATES = ("VERB", "PRTS")
VERBS = (*PREDICATES, "INFN", "GRND", "ADJS")
_TOKEN = re.compile(
    r"«[А-ЯЁA-Z][^«»\n]{1,40}»|\"[А-ЯЁA-Z][^\"\n]{1,40}\"|"
    r"(?:[А-ЯЁ]\.\s?)+|ФИО\d*|ДД\.ММ\.ГГГГ|<[^<>]{1,30}>|(?:гр|г|ул|ст|ч|п|руб|коп)\."
    r"|[А-ЯЁа-яё]+(?:-[А-ЯЁа-яё]+)*"
    r"|\d+(?:[.,]\d+)*|[^\s«»\"]|\n"
)
_SPACED_OUT = re.compile(r"\b(?:[А-Яа-я] ){4,}[А-Яа-я]\b")  # «Р Е Ш И Л»
_GIVING = re.compile(
    r"(?:пере|про|от|вы)?да[лтнвеюсч]|сообщ|предло[жг]|предлаг|разъясн|объясн|принадлеж|(?:по|пере)?звон"
    r"|(?:от|рас|по|о)?с?каз[аы]|сбы[лтв]|причин[иея][лтнвв]|назнач|верн[уи]|возвра[тщ]|вруч|направ|выпла[тч]"
    r"|предостав|предъяв|перечисл|возме[сщ]|избра|помо[гчщ]|инкриминир|вмен|поруч|разреш|запре[тщ]|отправ"
)


@lru_cache(maxsize=50_000)
def _word(token: str) -> str:
    if token[0] in '«"':
        return TITLE
    known = readings(token)
    if token[0].isdigit() or token[0] == "<" or token == "ДД.ММ.ГГГГ":
        return "0"
    if token.startswith("ФИО") or (token[0].isupper() and token.rstrip().endswith(".")):
        return NAME
    if token[0].isupper() and len(token) > 2 and (not known or any(map(is_name_reading, known[:2]))):
        return NAME
    return fold(token)


@lru_cache(maxsize=50_000)
def shape(word: str) -> str:
    """What a word has in common with others that govern as it does."""
    if not readings(word):
        return "?" if word.isalpha() else word
    tag = readings(word)[0].tag
    if tag.POS in (*VERBS, "PRTF"):
        kind = "refl" if word.endswith(("ся", "сь")) else tag.voice or tag.transitivity
        person = tag.gender in ("masc", "femn") or tag.person == "3per"
        return f"{tag.POS} {kind} {'give' * bool(_GIVING.match(word))} {'person' * (person and tag.POS == 'VERB')}"
    if tag.POS == "NOUN":
        action = re.search(r"(?:ни|ти)е$", readings(word)[0].normal_form)
        return f"NOUN {tag.case} {'action' if action else tag.animacy}"
    return f"{tag.POS} {tag.case or ''}"


def side(text: str, leftward: bool) -> list[str]:
    """The words of the same sentence."""
    text = _SPACED_OUT.sub(lambda word: word[0].replace(" ", ""), text)
    words = [_word(token) for token in _TOKEN.findall(text)]
    stops = [index for index, word in enumerate(words) if word in (".", "\n", "!", "?")]
    if not stops:
        return words
    return words[stops[-1] + 1 :] if leftward else words[: stops[0]]


def nearest_verb(words: list[str]) -> tuple[str, str]:
    """The first verb other than «быть», and how far it is."""
    for index, word in enumerate(words):
        if shape(word).startswith(VERBS) and lemma(word) != "быть":
            return word, "comma" if "," in words[:index] else "near" if index < 3 else "far"
    return EDGE, ""
