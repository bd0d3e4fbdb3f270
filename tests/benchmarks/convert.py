"""Times `pisar convert` to DOCX beside LibreOffice on the same files, each as a fresh process.

    python tests/benchmarks/convert.py FILE_OR_FOLDER... [--runs N]

Exits with 1 when Pisar is less than twice as fast on any file.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from editor.document.formats import READABLE_SUFFIXES

GOAL = 2.0
# Without these LibreOffice opens a page in its web editor and a PDF in Draw, and writes no DOCX.
IMPORT_FILTERS = {".html": "HTML (StarWriter)", ".htm": "HTML (StarWriter)", ".pdf": "writer_pdf_import"}


def commands(path, folder):
    target = folder / f"{path.stem}.docx"
    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    if path.suffix.lower() in IMPORT_FILTERS:
        office.append(f"--infilter={IMPORT_FILTERS[path.suffix.lower()]}")
    office += ["--convert-to", "docx:MS Word 2007 XML", "--outdir", folder, path]
    return target, [[sys.executable, "-m", "editor", "convert", path, target], office]


def seconds(command, target, environment):
    target.unlink(missing_ok=True)
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=environment)
    elapsed = time.perf_counter() - start
    if not target.exists():
        raise SystemExit(f"{command[0]} wrote nothing for {target.stem}")
    return elapsed


def measure(paths, runs, folder):
    """Median seconds of Pisar and of LibreOffice for each file. The two take turns."""
    # An installed Pisar has compiled modules, and a used LibreOffice has a profile: a first run makes them.
    environment = os.environ | {
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(folder / "compiled"),
    }
    warmed = set()
    for path in paths:
        target, pair = commands(path, folder)
        extra = path.suffix not in warmed
        warmed.add(path.suffix)
        rounds = [[seconds(command, target, environment) for command in pair] for _ in range(runs + extra)]
        yield path, *map(statistics.median, zip(*rounds[extra:], strict=True))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    found = [
        each for path in arguments.paths for each in (sorted(path.iterdir()) if path.is_dir() else [path])
    ]
    paths = [path for path in found if path.suffix.lower() in READABLE_SUFFIXES]
    by_format = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for path, ours, theirs in measure(paths, arguments.runs, Path(folder)):
            print(f"{path.name}: {ours:.2f} s against {theirs:.2f} s", file=sys.stderr)
            by_format[path.suffix[1:].upper()].append((ours, theirs, theirs / ours))
    print("| Format | Files | Pisar, s | LibreOffice, s | Times faster | On the worst file |\n|" + "---|" * 6)
    for name, results in sorted(by_format.items()):
        ours, theirs, ratio = map(statistics.median, zip(*results, strict=True))
        worst = min(ratio for *_, ratio in results)
        print(f"| {name} | {len(results)} | {ours:.2f} | {theirs:.2f} | {ratio:.1f} | {worst:.1f} |")
    return any(ratio < GOAL for results in by_format.values() for *_, ratio in results)


if __name__ == "__main__":
    raise SystemExit(main())
