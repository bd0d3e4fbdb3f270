"""How fast the library and the check are: python -m tests.benchmarks.law.speed SHARED"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from editor.case.act import Act
from editor.drafting.check import check
from editor.intake.laws import add_laws
from ml.statutes.library import Library
from ml.statutes.search import search
from tests.benchmarks.drafting import as_document
from tests.benchmarks.law.inputs import acts


def seconds(job, *arguments):
    began = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - began


def report(name, times):
    print(f"{name}: median {1000 * median(times):.1f} ms, p95 {1000 * quantiles(times, n=20)[-1]:.1f} ms")


def main(shared):
    saved = shared / "law" / "as-saved"
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        print(f"adding КоАП: {seconds(list, add_laws(home, [saved / 'koap.docx'])):.1f} s")
        list(add_laws(home, saved.glob("*.html")))

        def look_up(query):
            return search(Library.open(home), query)

        report("a citation", [seconds(look_up, f"п. 1 ст. {number} ГК РФ") for number in range(1, 1100, 5)])
        titles = [look_up(f"{number} ГПК")[0].article.title for number in range(1, 200, 2)]
        report("words", [seconds(look_up, " ".join(title.split()[:3])) for title in titles if title])
        times = [seconds(check, Act(as_document(text)), home) for text in acts(shared, "other-topics")]
        report("the check of a real act", times)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
