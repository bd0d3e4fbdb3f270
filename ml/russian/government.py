"""Which grammatical case the words around a person's name ask of it.

A linear model weighs the clues; `ml.russian.learn_government` fits its weights.
"""

import json
import math
import re
from collections.abc import Collection
from functools import cache, lru_cache
from typing import Literal, get_args

from ml.russian.morphology import fold, is_name_reading, lemma, readings
from resources import ROOT

Case = Literal["nomn", "gent", "datv", "accs", "ablt", "loct"]
CASES: tuple[Case, ...] = get_args(Case)
WEIGHTS_FILE = ROOT / "russian" / "government.json"
CONTEXT = 160  # characters on either side

PREPOSITIONS: dict[str, tuple[Case, ...]] = {
    **dict.fromkeys(("у", "от", "для", "без", "из", "до", "против", "около", "возле", "кроме"), ("gent",)),
    **dict.fromkeys(("к", "ко", "согласно", "вопреки", "благодаря"), ("datv",)),
    **dict.fromkeys(("между", "перед", "над"), ("ablt",)),
    **dict.fromkeys(("с", "со"), ("ablt", "gent")),
    **dict.fromkeys(("за", "под"), ("ablt", "accs")),
    **dict.fromkeys(("на", "в", "через", "про"), ("accs", "loct")),
    **dict.fromkeys(("о", "об", "при"), ("loct",)),
    "по": ("datv",),
}
_TOKEN = re.compile(
    r"(?:[А-ЯЁ]\.\s?)+|ФИО\d*|ДД\.ММ\.ГГГГ|<[^<>]{1,30}>|(?:гр|г|ул|ст|ч|п|руб|коп)\."
    r"|[А-ЯЁа-яё]+(?:-[А-ЯЁа-яё]+)*"
    r"|\d+(?:[.,]\d+)*|[^\s«»\"]|\n"
)
_GIVING = re.compile(
    r"(?:пере|про|от|вы)?да[лтнвеюсч]|сообщ|предло[жг]|предлаг|разъясн|объясн|принадлеж|(?:по|пере)?звон"
    r"|(?:от|рас|по|о)?с?каз[аы]|сбы[лтв]|причин[иея][лтнвв]|назнач|верн[уи]|возвра[тщ]|вруч|направ|выпла[тч]"
    r"|предостав|предъяв|перечисл|возме[сщ]|избра|помо[гчщ]|инкриминир|вмен|поруч|разреш|запре[тщ]|отправ"
)
_NAME, _EDGE = "<name>", "<edge>"
_SKIPPED = frozenset(("ип", "гр.", "-", "–", "—", ":", "(", "же", "также", "именно", "лично", "только"))
_VERBS = ("VERB", "INFN", "PRTS", "GRND", "ADJS")


@cache
def _weights() -> dict[str, list[float]]:
    return json.loads(WEIGHTS_FILE.read_bytes())


@lru_cache(maxsize=50_000)
def _word(token: str) -> str:
    """A token with whatever is particular to one act taken out."""
    known = readings(token)
    if token[0].isdigit() or token[0] == "<" or token == "ДД.ММ.ГГГГ":
        return "0"
    if token.startswith("ФИО") or (token[0].isupper() and token.rstrip().endswith(".")):
        return _NAME
    if token[0].isupper() and len(token) > 2 and (not known or any(map(is_name_reading, known[:2]))):
        return _NAME
    return fold(token)


@lru_cache(maxsize=50_000)
def _shape(word: str) -> str:
    """What a word has in common with others that govern as it does."""
    if not readings(word):
        return "?" if word.isalpha() else word
    tag = readings(word)[0].tag
    if tag.POS in (*_VERBS, "PRTF"):
        kind = "refl" if word.endswith(("ся", "сь")) else tag.voice or tag.transitivity
        person = tag.gender in ("masc", "femn") or tag.person == "3per"
        return f"{tag.POS} {kind} {'give' * bool(_GIVING.match(word))} {'person' * (person and tag.POS == 'VERB')}"
    if tag.POS == "NOUN":
        action = re.search(r"(?:ни|ти)е$", readings(word)[0].normal_form)
        return f"NOUN {tag.case} {'action' if action else tag.animacy}"
    return f"{tag.POS} {tag.case or ''}"


@lru_cache(maxsize=20_000)
def title_cases(word: str) -> frozenset[Case]:
    """The cases of a word that can stand before a name and share its case: «истцу», «самого». Else none."""
    return frozenset(
        each.tag.case
        for each in readings(word)
        if each.tag.case in CASES and each.score > 0.01 and not is_name_reading(each)
        if each.normal_form == "сам" or ({"NOUN", "anim"} in each.tag and "Fixd" not in each.tag)
    )


def _strip_titles(words: list[str]) -> set[Case]:
    """Takes titles and the earlier names of a list off the end, and gives the cases that the titles allow."""
    allowed = set(CASES)
    while words:
        cases = title_cases(words[-1])
        if words[-1] in (",", "и") and words[-2:-1] == [_NAME]:
            words.pop()
            while words[-1:] == [_NAME]:
                words.pop()
        elif allowed & cases:
            allowed &= cases
            words.pop()
        elif words[-1] in _SKIPPED or (len(allowed) < len(CASES) and _shape(words[-1]).startswith("ADJF")):
            words.pop()
        else:
            break
    return allowed


def _side(text: str, leftward: bool) -> list[str]:
    """The words of the same sentence."""
    words = [_word(token) for token in _TOKEN.findall(text)]
    stops = [index for index, word in enumerate(words) if word in (".", "\n", "!", "?")]
    if not stops:
        return words
    return words[stops[-1] + 1 :] if leftward else words[: stops[0]]


def _nearest_verb(words: list[str]) -> tuple[str, str]:
    """The first verb other than «быть», and how far it is."""
    for index, word in enumerate(words):
        if _shape(word).startswith(_VERBS) and lemma(word) != "быть":
            return word, "comma" if "," in words[:index] else "near" if index < 3 else "far"
    return _EDGE, ""


def clues(before: str, after: str) -> tuple[list[str], set[Case], set[Case]]:
    """The model's features for a place, the cases that titles leave open there, and those that a preposition does."""
    before = re.sub(r":\s*\n$", " ", before[-CONTEXT:])
    left, right = _side(before, True), _side(after[:CONTEXT], False)
    nearest = left[-1] if left else _EDGE
    allowed = _strip_titles(left)
    one, two, three = [*left[::-1], _EDGE, _EDGE, _EDGE][:3]
    first, second = [*right, _EDGE, _EDGE][:2]
    (earlier, behind), (later, ahead) = _nearest_verb(left[::-1]), _nearest_verb(right)
    titles = "".join(case[0] + case[1] for case in CASES if case in allowed)
    features = {
        "bias": "", "titles": titles, "nearest": nearest, "titles+shape": f"{titles}|{_shape(one)}",
        "1": one, "1 lemma": lemma(one), "1 shape": _shape(one), "2": two, "21": f"{two} {one}",
        "21 shapes": f"{_shape(two)}|{_shape(one)}", "2 shape 1": f"{_shape(two)}|{one}", "3": three,
        "+1": first, "+1 lemma": lemma(first), "+1 shape": _shape(first), "+12": f"{first} {second}",
        "+12 shapes": f"{_shape(first)}|{_shape(second)}", "around": f"{_shape(one)}|{_shape(first)}",
        "1 +1 shape": f"{lemma(one)}|{_shape(first)}",
        "earlier": f"{lemma(earlier)} {behind}", "earlier shape": f"{_shape(earlier)}|{behind}",
        "earlier 1": f"{lemma(earlier)}|{one}", "later": f"{later} {ahead}",
        "later shape": f"{_shape(later)}|{ahead}", "1 later": f"{_shape(one)}|{_shape(later)}|{ahead}",
        "verbs": f"{_shape(earlier)}|{behind}|{_shape(later)}|{ahead}",
    }  # fmt: skip
    governed = set(PREPOSITIONS.get(one, CASES))
    return [f"{name}={value}" for name, value in features.items()], allowed, governed


def case_odds(before: str, after: str = "", possible: Collection[Case] = CASES) -> dict[Case, float]:
    """The probability of each possible case."""
    features, allowed, governed = clues(before, after)
    rows = [row for feature in features if (row := _weights().get(feature))]
    scores = {
        case: math.exp(
            sum(row[index] for row in rows) - 2 * (case not in allowed) - 6 * (case not in governed)
        )
        for index, case in enumerate(CASES)
        if case in possible
    }
    return {case: score / sum(scores.values()) for case, score in scores.items()}
