"""Small stored files, spoilt: the last written value comes back, or the reader goes on without it."""

import datetime
import shutil
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest

from editor.case.act import Act
from editor.case.card.case import CaseFile
from editor.case.card.model import NUMBER, Card
from editor.case.profile import read_profile, write_profile
from editor.case.store import keep_case, recall_case
from editor.document.formats import serialise
from editor.document.recovery import RecoveryStore
from editor.drafting.templates.autotext import read_autotexts, write_autotexts
from editor.drafting.templates.library import all_templates
from editor.home.savings import Savings
from editor.home.settings import SettingsFile
from editor.law.duty import state_duty
from editor.law.terms import term_fields
from editor.spelling.user_words import UserWords
from ml.refusal import Damage, Refusal
from ml.training.court.order import unfinished_order
from ml.training.court.versions import Versions, acts_seen_by
from tests.editor.drafting.acts import document
from tests.spoiling import SPOILERS, rounds, spoil


def store_savings(home):
    (savings := Savings(home)).count_key(5)
    savings.store()


SPARED = {
    "settings.json": (
        lambda home: SettingsFile(home).load(),
        lambda home: SettingsFile(home).store(zoom=120),
    ),
    "savings.json": (lambda home: Savings(home).days(), store_savings),
    "dictionary.txt": (
        lambda home: UserWords(home).read(),
        lambda home: UserWords(home).change(frozenset({"стейкинг"})),
    ),
    "autotext.json": (read_autotexts, lambda home: write_autotexts(home, read_autotexts(home))),
    "profile.json": (read_profile, lambda home: write_profile(home, read_profile(home))),
}


@pytest.mark.parametrize("name", SPARED)
def test_the_spare_copy_takes_over_once_and_the_damaged_file_is_kept(stored_home, alerts, name):
    read, write = SPARED[name]
    write(stored_home)
    value, ruin = read(stored_home), spoil(stored_home / name, "zeros", Random(0))
    assert read(stored_home) == read(stored_home) == value
    (aside,) = stored_home.glob(f"{name}.damaged-*")
    assert aside.read_bytes() == ruin
    assert len(alerts) == 1 and aside.name in alerts[0] and "из запасной копии" in alerts[0]


@pytest.mark.parametrize("name", SPARED)
def test_without_a_spare_copy_the_file_starts_anew(stored_home, tmp_path, alerts, name):
    read, write = SPARED[name]
    shutil.rmtree(stored_home / "spare")
    spoil(stored_home / name, "zeros", Random(0))
    assert read(stored_home) == read(tmp_path)
    write(stored_home)
    assert len(alerts) == 1 and "начат заново" in alerts[0]


@pytest.mark.parametrize("name", SPARED)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_file_saved_by_notepad_is_not_damaged(stored_home, alerts, name, encoding):
    read, path = SPARED[name][0], stored_home / name
    value = read(stored_home)
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert (read(stored_home), alerts) == (value, [])


def test_settings_that_cannot_be_opened_give_the_defaults_and_stay(home, tmp_path, alerts):
    (home / "settings.json").mkdir()
    assert SettingsFile(home).load() == SettingsFile(tmp_path).load()
    assert "settings.json" in alerts[0]
    with pytest.raises(Refusal):
        SettingsFile(home).store(zoom=120)


def test_a_store_of_cards_that_lost_its_first_page_keeps_them_all(home, alerts):
    acts = {number: Act(document(f"Дело № {number}")) for number in (f"2-{n}/2027" for n in range(60))}
    for index, (number, act) in enumerate(acts.items()):
        keep_case(home, Path(f"{index}.docx"), act, CaseFile(Card(values={NUMBER: number})))
    with (home / "cards.sqlite").open("r+b") as file:
        file.write(bytes(4096))
    assert [recall_case(home, Path("moved.docx"), act).card.value(NUMBER) for act in acts.values()] == list(
        acts
    )
    assert len(alerts) == 1 and "спасено карточек: 60" in alerts[0]


def recover(home):
    store = RecoveryStore(home)
    drafts = [store.restore(entry)[2] for entry in store.abandoned()]
    store.close()
    return drafts


@pytest.mark.parametrize("kind", ["cut", "sector", "bit"])
def test_a_damaged_recovery_copy_gives_its_words(stored_home, kind):
    path = next(stored_home.glob("recovery/*/*.jsonl"))
    data = path.read_bytes()
    at = data.index("РЕШИЛ".encode())
    rest = {"cut": b"", "sector": bytes(512) + data[at + 512 :], "bit": b"\xff" + data[at + 1 :]}[kind]
    path.write_bytes(data[:at] + rest)
    (entry,) = RecoveryStore(stored_home).abandoned()
    assert entry.is_damaged and entry.path is None and entry.preview.startswith("РЕШЕНИЕ г. Тверь")
    (draft,) = recover(stored_home)
    assert draft.text().startswith("РЕШЕНИЕ\nг. Тверь\t5 марта 2027 года\nИстец обратилась")
    assert "<полностью> & «в срок»." in draft.text()
    assert ("В остальной части отказать." in draft.text()) == (kind != "cut")


def use_legal_data(home):
    with suppress(Damage):
        assert all(isinstance(each, str) for pair in term_fields(home).items() for each in pair)
    for kind in ("property", "order", "person"):
        with suppress(Refusal):
            duty = state_duty(home, kind, Decimal(450_000), datetime.date(2027, 1, 2))
            assert duty.amount >= 0 and isinstance(duty.law, str)


def use_cards(home):
    act = Act(document("Дело № 2-88/2026\nИск Лаптевой В.С. о взыскании долга."))
    recall_case(home, Path("act.docx"), act)
    keep_case(home, Path("act.docx"), act, case := CaseFile(Card(values={NUMBER: "2-88/2026"})))
    assert recall_case(home, Path("act.docx"), act) == case


USES = {name: lambda home, pair=pair: [use(home) for use in pair] for name, pair in SPARED.items()} | {
    "autotext.json": lambda home: [each.text.encode() for each in read_autotexts(home)],
    "cards.sqlite": use_cards,
    "legal/appeal_terms.toml": use_legal_data,
    "legal/state_duty.toml": use_legal_data,
    "shared-templates.txt": all_templates,
    "training/order.json": unfinished_order,
    "models/2027-01-02-2/version.json": lambda home: Versions(home).all(),
    "models/2027-01-02-2/trained-on.txt": lambda home: acts_seen_by(home / "models" / "2027-01-02-2"),
    "recovery/0123456789abcdef/draft.jsonl": lambda home: [
        serialise(each, ".docx") for each in recover(home)
    ],
}


@pytest.mark.parametrize("name", USES)
@rounds(18, 450)
def test_no_spoiling_breaks_a_reader(stored_home, alerts, name, count):
    path = stored_home / name
    sound = path.read_bytes()
    for seed in range(count):
        for left in (*stored_home.glob("*.damaged-*"), *stored_home.glob("recovery/*/*")):
            left.unlink()
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(sound)
        spoil(path, list(SPOILERS)[seed % len(SPOILERS)], Random(seed))
        USES[name](stored_home)
    assert not (stored_home / "errors.log").exists()
