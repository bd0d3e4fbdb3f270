import pytest

from ml.archive.store import Archive
from ml.refusal import Refusal
from ml.training.court.acts import CleanActs, split_archive
from ml.training.court.cleaning import NearDuplicates, clean
from ml.training.pseudonyms import Act, pseudonymise
from tests.invented_court import PLANTED, STOCK, invented_acts


def test_markup_and_page_furniture_go_and_the_text_stays():
    page = "Дело № 2-15/2027\n{}\n- 2 -\nСтраница 2 из 3\n______\n"
    pages = [
        '<p class="a">Суд &laquo;решил&raquo;<br>так</p><style>p {}</style>',
        "По <адрес>, 3 < 5 > 4.",
        "<b>Итог</b>",
    ]
    assert (
        clean("".join(map(page.format, pages)))
        == "Дело № 2-15/2027\nСуд «решил»\nтак\nПо <адрес>, 3 < 5 > 4.\nИтог"
    )


def test_a_corrected_copy_is_a_duplicate_and_a_kindred_act_is_not():
    duplicates, acts = NearDuplicates(), invented_acts(20, sentences=60)
    assert all(map(duplicates.is_new, acts))
    assert not any(duplicates.is_new(act.replace("обратился", "обращался") + " Копия верна.") for act in acts)


def test_the_parts_share_no_act_and_hold_out_none_that_a_model_has_seen(home, fill_archive):
    acts = invented_acts(16)
    fill_archive(home, [*acts, *(f"{act} Копия верна." for act in acts), "Короткая записка"])
    with Archive(home) as archive:
        first = split_archive(archive, (), print)
        assert (len(first.training), len(first.validation), len(first.test)) == (12, 2, 2)
        openings = {act[:60] for part in first[:3] for act in CleanActs(archive, part)}
        assert len(openings) == 16
        second = split_archive(archive, set(first.test), print)
        seen = {act[:60] for act in CleanActs(archive, first.test)}
        assert seen.isdisjoint(act[:60] for act in CleanActs(archive, second.validation + second.test))
        with pytest.raises(Refusal, match="проверить новую не на чем"):
            split_archive(archive, set(archive.digests()), print)


@pytest.mark.parametrize("seed", "abcdef")
def test_every_fact_is_replaced_and_the_wording_stays(seed, old_case):
    details = "Он родился 3 мая, в 1974 году; почта plotnik@derevnya.ru, дом у реки Вязьмы."
    text = f"{invented_acts(1)[0]}\n{old_case}\n{details}"
    rewritten = pseudonymise(Act.analyse(text, every_fact=True), seed)
    others = (
        "Ромашковый",
        "кв. 863",
        "4518",
        "plotnik",
        "derevnya",
        "Вязьм",
        "2-4817",
        "Аполлинари",
        "902736",
    )
    assert [fact for fact in (*PLANTED.values(), *others) if fact in rewritten] == []
    assert all(kept in rewritten for kept in (STOCK, "статьей 18 Закона РФ от 07.02.1992", *PLANTED))
