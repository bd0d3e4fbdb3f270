from editor.document.changes.revisions import settled
from editor.document.formats import serialise
from tests.editor.document.samples import labels, odt
from tests.editor.document.wholeness import differences


def test_white_space(opened):
    body = '<text:p>\n  иск\n   <text:span> признан</text:span><text:s text:c="2"/>в<text:tab/>части</text:p>'
    assert opened(odt(body), "act.odt").text() == "иск признан  в\tчасти"


def test_deletions_are_left_out_wherever_they_are_stored(opened):
    body = (
        '<text:tracked-changes><text:changed-region text:id="a"><text:deletion><text:p>тайна</text:p>'
        '</text:deletion></text:changed-region><text:changed-region text:id="b"><text:deletion/>'
        '</text:changed-region></text:tracked-changes><text:p>иск <text:change text:change-id="a"/>'
        '<text:change-start text:change-id="b"/>не <text:change-end text:change-id="b"/>признан</text:p>'
    )
    document = opened(odt(body), "act.odt")
    assert (document.text(), settled(document, accept=False).text()) == ("иск признан", "иск тайнане признан")
    assert differences(odt(body), serialise(document, ".odt")) == []


def test_lists_continue_and_restart(opened):
    styles = (
        '<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="I"'
        ' style:num-suffix="."/></text:list-style>'
    )

    def item(on_list="", on_item=""):
        content = f"<text:list-item {on_item}><text:p>пункт</text:p></text:list-item>"
        return f'<text:list text:style-name="L" {on_list}>{content}</text:list>'

    body = item() + item('text:continue-numbering="true"') + item() + item(on_item='text:start-value="9"')
    assert labels(opened(odt(body, styles), "act.odt")) == ["I.", "II.", "I.", "IX."]


def test_repeated_cells(opened):
    row = '<table:table-cell table:number-columns-repeated="2"><text:p>да</text:p></table:table-cell>'
    document = opened(odt(f"<table:table><table:table-row>{row}</table:table-row></table:table>"), "act.odt")
    assert document.text() == "да\nда"
