"""Where the clerk corrects a name's cases and gender."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QWidget

from editor.case.card.model import Party
from editor.ui.dialogs.form import Form
from editor.ui.notices import plain_label
from editor.ui.translation import tr
from ml.russian.declension import Case


def ask_party(parent: QWidget, party: Party) -> Party | None:
    form = Form(parent, tr("Падежи и род"))
    form.setMinimumWidth(520)
    form.rows.addRow(tr("Именительный (кто?)"), plain_label(party.name))
    questions: dict[Case, str] = {
        "gent": tr("Родительный (кого?)"),
        "datv": tr("Дательный (кому?)"),
        "accs": tr("Винительный (на кого?)"),
        "ablt": tr("Творительный (кем?)"),
        "loct": tr("Предложный (о ком?)"),
    }
    lines = {case: QLineEdit(party.written(case)) for case in questions}
    for case, line in lines.items():
        form.field(case, questions[case], line, line.text)
    genders = {
        "masc": tr("мужской: обратился"),
        "femn": tr("женский: обратилась"),
        "neut": tr("средний: обратилось"),
        "plur": tr("множественное число: обратились"),
    }
    gender = form.choice("gender", tr("Род"), genders, party.agrees_as)

    def automatic() -> Party:
        plain = replace(party, gender=None, forms={})
        return (
            plain if gender.currentData() == plain.agrees_as else replace(plain, gender=gender.currentData())
        )

    def decline_anew() -> None:
        for case, line in lines.items():
            if not line.isModified():
                line.setText(automatic().written(case))

    gender.currentIndexChanged.connect(decline_anew)
    lines["gent"].setFocus()
    if not form.ask():
        return None
    typed = {case: " ".join(line.text().split()) for case, line in lines.items()}
    return replace(
        automatic(),
        forms={case: text for case, text in typed.items() if text not in ("", automatic().written(case))},
    )
