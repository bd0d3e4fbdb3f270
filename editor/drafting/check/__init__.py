"""The pre-signing check."""

from pathlib import Path

from editor.case.act import Act
from editor.case.card.case import CaseFile
from editor.drafting.check import figures, leftovers, parts, people, spelling, sums, totals
from editor.drafting.check.finding import Finding
from editor.law.terms import appeal_terms

LONGEST_QUOTE = 300


def check(act: Act, home: Path, case: CaseFile | None = None) -> list[Finding]:
    """In the order of the text. One place gets one finding: the first, as the checks are listed here."""
    case = case or CaseFile()
    twins = spelling.find_twins(act)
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
        *totals.wrong_additions(act),
        *sums.unexplained_awards(act),
        *figures.impossible_dates(act),
        *figures.wrong_identifiers(act),
        *parts.wrong_appeal_terms(act, appeal_terms(home)),
    ]
    by_place = {(each.start, each.end): each for each in reversed(candidates)}
    return sorted([*by_place.values(), *parts.missing_parts(act)], key=lambda each: each.start)


def quote(act: Act, finding: Finding) -> str:
    """The offending words, verbatim."""
    return act.verbatim(finding.start, finding.end)[:LONGEST_QUOTE]
