"""The pre-signing check."""

from pathlib import Path

from editor.case.act import Act
from editor.case.card.case import CaseFile
from editor.drafting.check import (
    accruals,
    appeal,
    arithmetic,
    awards,
    citations,
    duty,
    figures,
    grammar,
    leftovers,
    outcomes,
    parts,
    people,
    review,
    shares,
    spelling,
    sums,
    totals,
    typography,
)
from editor.drafting.check.finding import Finding
from editor.drafting.check.money import Money
from editor.drafting.templates.fields import field_spans
from editor.law.terms import appeal_terms
from ml.facts.spans import Cover
from ml.statutes.library import Library

LONGEST_QUOTE = 300


def check(act: Act, home: Path, case: CaseFile | None = None) -> list[Finding]:
    """In the order of the text. One place gets one finding: the first, as the checks are listed here."""
    case = case or CaseFile()
    twins, money, terms, library = (
        spelling.find_twins(act),
        Money(act),
        appeal_terms(home),
        Library.open(home),
    )
    candidates = [
        *leftovers.unfilled_fields(act),
        *leftovers.facts_of_the_sample(act, case),
        *spelling.two_spellings(act, twins, case.card),
        *people.strangers(act, twins),
        *people.strange_companies(act),
        *leftovers.other_parties(act),
        *leftovers.other_numbers(act),
        *people.wrong_genders(act, case.card),
        *sums.words_against_figures(act),
        *totals.wrong_totals(act),
        *arithmetic.wrong_calculations(act),
        *awards.above_the_claim(money),
        *duty.wrong_duty(money, home),
        *accruals.wrong_accruals(money, home),
        *accruals.wrong_day_counts(act),
        *shares.wrong_shares(money),
        *sums.unexplained_awards(money),
        *figures.impossible_dates(act),
        *figures.wrong_identifiers(act),
        *appeal.wrong_appeal_terms(act, terms),
        *appeal.wrong_appeal_court(act, terms),
        *outcomes.contradictions(act),
        *outcomes.swapped_parties(act),
        *citations.wrong_citations(act, library),
        *citations.wrong_quotations(act, library),
        *grammar.grammar_slips(act),
        *typography.doubled_words(act),
        *typography.orphaned_punctuation(act),
    ]
    fields = Cover(act.text, [each.span() for each in field_spans(act.text)])
    candidates = [
        each for each in candidates if each.kind == "field" or not fields.touches(each.end - 1, each.end)
    ]
    by_place = {(each.start, each.end): each for each in reversed(candidates)}
    findings = [*by_place.values(), *parts.missing_parts(act), *review.unsettled_review(act)]
    return sorted(findings, key=lambda each: each.start)


def quote(act: Act, finding: Finding) -> str:
    """The offending words, verbatim."""
    return (finding.words or act.verbatim(finding.start, finding.end))[:LONGEST_QUOTE]
