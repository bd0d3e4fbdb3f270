"""Measures the pre-signing check, the copy for publication and the guessing of cases on real acts.

    python -m tests.benchmarks.drafting PATH... [--only check|publication|sample|cases] [--verbose]

Exits with 1 when a goal is missed.
"""

import argparse
import re
import sys
from collections import Counter
from pathlib import Path
from random import Random

from editor.case.act import Act
from editor.case.card.model import Party
from editor.document.model import Document, Paragraph, Run
from editor.drafting.check import check
from editor.drafting.publication.copy import Publication, find_maskings
from editor.drafting.rewriting.sample import Sample, new_from_sample
from editor.intake.acts import read_acts
from ml.refusal import Refusal
from ml.russian.declension import CASES, case_after
from tests.benchmarks.drafting_labels import real_labels, refilled
from tests.benchmarks.drafting_slips import PLANTERS

PARTS = ("check", "publication", "sample", "cases")
NO_HOME = Path(__file__).parent / "no-home"


def as_document(text):
    return Document([Paragraph([Run(line)]) for line in text.split("\n")])


def around(text, start, end):
    return f"{text[max(0, start - 70) : start]}⟦{text[start:end][:80]}⟧{text[end : end + 40]}".replace(
        "\n", "¶"
    )


def share(right, count):
    return f"{right}/{count} ({right / max(count, 1):.1%})"


def measure_check(texts, tell=lambda line: None, rounds=1):
    """Planted and found slips by kind, and the findings on the unchanged acts."""
    planted, found, unchanged = Counter(), Counter(), Counter()
    for number, text in enumerate(texts):
        before = check(Act(as_document(text)), NO_HOME)
        unchanged.update("outdated term" if "устарел" in each.template else each.kind for each in before)
        old_parts = {each.template for each in before if each.kind == "missing-part"}
        for planter, kinds in PLANTERS.items():
            slips = (planter(text, Random(f"{number} {planter.__name__} {each}")) for each in range(rounds))
            for changed, start, end in dict.fromkeys(filter(None, slips)):
                findings = [
                    each
                    for each in check(Act(as_document(changed)), NO_HOME)
                    if each.template not in old_parts
                ]
                is_found = any(
                    each.kind in kinds and each.start < end and start < each.end for each in findings
                )
                planted[planter.__name__] += 1
                found[planter.__name__] += is_found
                if not is_found:
                    tell(f"missed {planter.__name__}: {around(changed, start, end)}")
    return planted, found, unchanged


def measure_publication(texts, tell=lambda line: None):
    """How many labelled spans there are, and how many came out right. A span counts only when wholly masked."""
    counts, right = Counter(), Counter()

    def score(text, groups):
        act = Publication(as_document(text))
        hidden = {at for each in find_maskings(act) if each.is_default for at in range(each.start, each.end)}
        for name, spans in groups(act).items():
            for start, end in spans:
                signs = [at in hidden for at in range(start, end) if act.text[at].isalnum()]
                is_right = not any(signs) if name.endswith("kept") else all(signs)
                counts[name] += 1
                right[name] += is_right
                if not is_right:
                    tell(f"{name}: {around(act.text, start, end)}")

    def real(act):
        private, officials, identifiers = real_labels(act.text)
        sums = [
            each.span()
            for each in re.compile(r"\d+(?: \d{3})*(?:,\d\d)?(?= руб)").finditer(
                act.text, act.layout.ruling_start
            )
        ]
        return {
            "real names": private,
            "real identifiers": identifiers,
            "officials kept": officials,
            "awarded sums kept": sums,
        }

    for number, text in enumerate(texts):
        text = Act(as_document(text)).text
        score(text, real)
        changed, names, details = refilled(text, Random(number))
        score(
            changed,
            lambda _, names=names, details=details: {"refilled names": names, "refilled details": details},
        )
    return counts, right


def measure_samples(texts, tell=lambda line: None):
    """Whether an act made from a sample still has a surname that the labels found in the sample."""
    counts, right = Counter(), Counter()
    for text in texts:
        sample = Sample(as_document(text))
        successors = [Party(party.role, "") for party, _ in sample.cast]
        new = new_from_sample(sample, successors, NO_HOME)[0].text()
        private, officials, _ = real_labels(text)
        for word, count in Counter(text[slice(*span)] for span in (*private, *officials)).items():
            left = list(re.finditer(rf"\b{word}\b", new))
            counts["sample's names gone"] += count
            right["sample's names gone"] += count - min(count, len(left))
            for each in left:
                tell(f"left: {around(new, *each.span())}")
    return counts, right


def measure_cases(texts):
    """Men's surnames show their case. It is guessed with the ending hidden, and as a woman's would show it."""
    counts, right = Counter(), Counter()
    endings = {"": {"nomn"}, "а": {"gent", "accs"}, "у": {"datv"}, "ым": {"ablt"}, "е": {"loct"}}
    for text in texts:
        men = {each[1] for each in re.finditer(r"\b([А-ЯЁ][а-яё]+(?:ов|ев|ин)) [А-ЯЁ]\. ?[А-ЯЁ]\.", text)}
        for name in re.finditer(r"\b([А-ЯЁ][а-яё]+(?:ов|ев|ин))(|а|у|ым|е) [А-ЯЁ]\. ?[А-ЯЁ]\.", text):
            if name[1] in men:
                before, after = text[: name.start()], text[name.end() : name.end() + 200]
                for source, possible in (
                    ("indeclinable", CASES),
                    ("woman's", CASES[1:] if name[2] else ("nomn",)),
                ):
                    counts[source] += 1
                    right[source] += case_after(before, after, possible) in endings[name[2]]
    return counts, right


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--rounds", type=int, default=2, help="slips of each kind tried in each act")
    parser.add_argument("--verbose", action="store_true", help="print every miss")
    arguments = parser.parse_args()
    texts = [each.text for each in read_acts(arguments.paths) if not isinstance(each, Refusal)]
    texts = [Act(as_document(text)).text for text in texts]
    tell, goals = print if arguments.verbose else lambda line: None, []
    wanted = arguments.only or PARTS
    print(f"{len(texts)} acts")
    if "check" in wanted:
        planted, found, unchanged = measure_check(texts, tell, arguments.rounds)
        for name in planted:
            print(f"{name:20}{share(found[name], planted[name])}")
            goals.append(found[name] >= 0.95 * planted[name])
        print(f"{'all slips':20}{share(found.total(), planted.total())}")
        print(f"findings an unchanged act: {unchanged.total() / len(texts):.2f}, of which {dict(unchanged)}")
        goals.append(unchanged.total() < len(texts))
    for part, measure in (
        ("publication", lambda: measure_publication(texts, tell)),
        ("sample", lambda: measure_samples(texts, tell)),
        ("cases", lambda: measure_cases(texts)),
    ):
        counts, right = measure() if part in wanted else ((), ())
        for name in counts:
            print(f"{name:20}{share(right[name], counts[name])}")
            goals.append(part != "publication" or name.endswith("kept") or right[name] >= 0.99 * counts[name])
    return int(not all(goals))


if __name__ == "__main__":
    sys.exit(main())
