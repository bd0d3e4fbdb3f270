"""The same work as calls from Python, without the start of a process."""

import time

from editor.case.act import Act
from editor.case.card.case import CaseFile
from editor.case.card.model import Card, Party
from editor.case.card.reading import read_card_from
from editor.document.file import DocumentFile
from editor.document.formats import read_document, write_document
from editor.document.recovery import RecoveryStore
from editor.drafting.check import check
from editor.drafting.publication.copy import Publication, find_maskings, published_copy
from editor.drafting.rewriting.sample import Sample, as_template, new_from_sample
from editor.drafting.templates.library import find_template, new_from_template
from editor.spelling.names import Names
from editor.spelling.speller import Speller
from editor.ui.pdf import pdf_of
from ml import Completer
from ml.archive.store import Archive
from ml.generators.rephraser import Rephraser
from tests.benchmarks.speed.inputs import QUERY, SENTENCE


def _calls(inputs):
    home, document = inputs.home, read_document(inputs.act)
    text, completer, rephraser = document.text(), Completer.open(home), Rephraser.open(home)
    speller, lines, store = Speller(home), text.split("\n"), RecoveryStore(inputs.folder)

    def from_sample():
        sample = Sample(document)
        new_from_sample(sample, [Party(party.role, "") for party, _ in sample.cast], home)

    def depersonalise():
        published_copy(act := Publication(document), find_maskings(act))

    def search():
        with Archive(home) as archive:
            archive.search(QUERY)

    return {
        "`Completer.open`": lambda: Completer.open(home),
        "`suggest` at the act's end": lambda: completer.suggest(text),
        "Read DOCX": lambda: read_document(inputs.act),
        "Write DOCX": lambda: write_document(document, inputs.folder / "out.docx"),
        "Write a recovery copy": lambda: store.keep("act", document, DocumentFile()),
        "Make a PDF": lambda: pdf_of(document),
        "Spell-check all": lambda: speller.misspelled(lines, Names().stems(lines)),
        "Read the case card from the text": lambda: read_card_from(Act(document)),
        "Check": lambda: check(Act(document), home),
        "Depersonalise": depersonalise,
        "Fill `civil-decision`": lambda: new_from_template(
            find_template("civil-decision", home), Card(), home
        ),
        "New from sample": from_sample,
        "Make a template": lambda: as_template(document, CaseFile(), home),
        "Rephrase one sentence": lambda: rephraser.rephrase(SENTENCE),
        "Search the archive": search,
    }


def measure_library(inputs):
    """Milliseconds of the first call and of the second, by title. Earlier rows warm the caches of words."""

    def milliseconds(call):
        began = time.perf_counter()
        call()
        return (time.perf_counter() - began) * 1000

    return {title: (milliseconds(call), milliseconds(call)) for title, call in _calls(inputs).items()}
