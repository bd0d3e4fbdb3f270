"""The engine's logic, on a scripted network."""

from dataclasses import replace

import pytest

from ml.completion.insertion import is_inside_word
from tests.ml.scripted import scripted_completer

CLAIM = (
    "Истец Закорючкина А.В. обратилась в суд с иском о демонтаже самовольно возведенной голубятни на крыше.\n"
    "В судебном заседании истец Закорючкина А.В. требования поддержала.\n"
)
VERBS = "выслушал изучил отложил решил полагает назначил исследовал удалился"
LAW = "Дело рассмотрено по правилам Арбитражного процессуального кодекса без вызова сторон."


def offered(completer, before, **case):
    suggestion = completer.suggest(before, **case)
    return suggestion.text if suggestion else None


@pytest.mark.parametrize(
    ("script", "before", "text"),
    [
        ([LAW], "Дело рассмотрено по прав", "илам Арбитражного процессуального кодекса без вызова сторон."),
        ([LAW], "Дело рассмотрено по ", "правилам Арбитражного процессуального кодекса без вызова сторон."),
        # The stem is sure and the ending is not, in the first word and in the last.
        ([f"Суд выслушал свидетел{end}" for end in ("я", "ей", "ьницу")], "Суд выслушал", " свидетел"),
        ([f"Суд выслушал свидетел{end}" for end in ("я", "ей", "ьницу")], "Суд выс", "лушал свидетел"),
        # The space is sure and the next word is not.
        (
            [f"Суд выслушал {who}" for who in ("истца", "ответчика", "прокурора", "эксперта")],
            "Суд выс",
            "лушал ",
        ),
        ([f"Суд выслушал{rest}" for rest in (", но", ". Затем", ": да", " истца")], "Суд выс", "лушал"),
        # One or two letters of a new word are not shown.
        (
            [f"Суд выслушал {who}" for who in ("эксперта", "экономиста", "этих", "эколога")],
            "Суд выс",
            "лушал ",
        ),
        ([f"Суд {verb}" for verb in VERBS.split()], "Суд", None),
    ],
)
def test_a_suggestion_ends_where_the_doubt_begins(home, script, before, text):
    assert offered(scripted_completer(home, script, guarded=False), before) == text


@pytest.mark.parametrize(
    ("script", "before", "text"),
    [
        ([f"Суд выслушал Закорючкин{end} А.В." for end in ("а", "у", "ых")], "Суд выс", "лушал "),
        ([f"Исковые требования удовлетвор{end}" for end in ("ить", "ены")], "Исковые треб", "ования "),
    ],
)
def test_the_stem_of_a_forbidden_word_is_withheld_as_the_word_is(home, script, before, text):
    assert len(offered(scripted_completer(home, script, guarded=False), before)) > len(text) + 6
    completer = scripted_completer(home, script)
    assert offered(completer, before) == text
    assert offered(completer, before + text) is None


def test_repeats_a_passage_from_far_beyond_the_networks_window(home, old_case):
    completer = scripted_completer(home, [], "document")
    words = "голубятни мансарды оранжереи веранды антенны теплицы котельной беседки каланчи обсерватории"
    later = f"{old_case}\n" * 12 + "Суд рассмотрел требование о демонтаже самовольно возведенной "
    for word in [*words.split(), "конюшни", "сторожки"]:
        text = offered(completer, CLAIM.replace("голубятни", word) + later + word[0])
        assert text.startswith(f"{word[1:]} "), word
        assert not (offered(completer, later + word[0]) or "").startswith(word[1:])


def test_the_cases_papers_are_copied_from_and_make_their_facts_known(home):
    completer = scripted_completer(home, [], "document")
    paper = "Прошу учесть, что холодильник был куплен у Громыхалова П.П. за 73 419 рублей наличными."
    before = "Истец указал, что холодильник был куплен у Гром"
    assert offered(completer, before) is None
    assert offered(completer, before, papers=[paper]).startswith("ыхалова")
    assert offered(completer, before + "ыхалова П.П. за 7", papers=[paper]).startswith("3 419")
    assert offered(completer, before) is None


def test_the_templates_wording_is_copied_from_but_not_its_facts(home):
    wording = ["Голубятня на крыше заслоняет вид на каланчу Громыхалова П.П."]
    before = "Голубятня на крыше заслоняет вид на кал"
    assert "анчу" not in str(offered(scripted_completer(home, [], "archive"), before))
    assert offered(scripted_completer(home, [], "archive", wording=wording), before).strip() == "анчу"


def test_an_open_completer_sees_acts_added_later(home, fill_archive):
    completer, before = scripted_completer(home, [], "archive"), "Суд отмечает, что голубятня заслоняет кал"
    assert "анчу" not in str(offered(completer, before))
    fill_archive(home, [f"{before}анчу и водокачку."])
    assert offered(completer, before).startswith("анчу")


@pytest.mark.parametrize(
    ("before", "after", "text"),
    [
        ("Дело рассмотрено по правилам Арбитражного", " кодекса без", " процессуального"),
        ("Дело рассмотрено по правилам Арбитражного ", "кодекса без", "процессуального "),
        ("Дело рассмотрено по правилам Арбитражного про", "кодекса без", "цессуального "),
        ("Дело рассмотрено по правилам Арбитражного", " процессуального кодекса", None),
        ("Дело рассмотрено по правилам Арбитражного ", "процессуального кодекса", None),
        ("Дело рассмотрено по прав", "илам", None),
    ],
)
def test_an_insertion_leads_into_the_text_after_the_caret(home, before, after, text):
    assert offered(scripted_completer(home, [LAW]), before, after=after) == text


def test_the_text_after_the_caret_chooses_between_insertions(home):
    script = {"Суд выслушал истца и удалился.": 5, "Суд выслушал заключение прокурора.": 1}
    completer = scripted_completer(home, script)
    assert offered(completer, "Суд выслушал ").startswith("истца")
    assert offered(completer, "Суд выслушал ", after="прокурора.") == "заключение "


@pytest.mark.parametrize(
    ("before", "after", "inside"),
    [
        ("заседа", "ние", True),
        ("Закорючкина и Закорюч", "кина", True),
        ("15", "000", True),
        ("в откры", "заседании", False),
        ("в ", "заседании", False),
        ("истц", "Иванова", False),
    ],
)
def test_a_new_word_before_an_old_one_is_not_the_middle_of_a_word(before, after, inside):
    assert is_inside_word(before, after) == inside


def test_alternatives_begin_with_the_suggestion_and_differ_in_their_first_word(home):
    script = {"Истец не явился в суд.": 14, "Истец не явилась.": 2, "Истец не возражал.": 1}
    completer = scripted_completer(home, script)
    texts = [each.text for each in completer.alternatives("Истец не")]
    assert texts == [offered(completer, "Истец не"), " явилась.", " возражал."]


def test_eagerness_and_length_settings_take_effect(home):
    completer = scripted_completer(
        home, {"Суд выслушал": 5, "Суд изучил": 3, "Суд решил": 3, LAW: 1}, guarded=False
    )

    def offered_with(before, **changes):
        completer.settings = replace(completer.settings, **changes)
        return offered(completer, before)

    assert offered_with("Суд", eagerness=0) is None
    assert offered_with("Суд", eagerness=1) == " выслушал"
    assert offered_with("Дело рассмотрено", max_words=2) == " по правилам "
