"""The `pisar` commands, each as a fresh process."""

import os
import statistics
import subprocess
import sys

from editor.document.formats import read_document
from tests.benchmarks.speed.inputs import QUERY, SENTENCE

# A child's peak memory starts from its parent's, so a small process stands between.
_METER = """
import resource, subprocess, sys, time
began = time.perf_counter()
code = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
sys.exit(code not in (0, 1))
"""


def run_pisar(home, words, text=""):
    """Seconds, and peak megabytes."""
    done = subprocess.run(
        [sys.executable, "-c", _METER, sys.executable, "-m", "editor", *words],
        env=os.environ | {"PISAR_HOME": str(home)},
        input=text,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return tuple(map(float, done.stdout.split()))


def fill_archive(inputs):
    return run_pisar(inputs.home, ["archive", "add", inputs.archive])


def measure_commands(inputs, runs):
    """Median seconds and peak megabytes, by title. The archive is filled already."""
    act, out = inputs.act, inputs.folder / "out"
    commands = {
        "`archive search`": ["archive", "search", QUERY],
        "`suggest` at the act's end": ["suggest"],
        "`convert` to ODT": ["convert", act, out.with_suffix(".odt")],
        "`convert` to PDF": ["convert", act, out.with_suffix(".pdf")],
        "`new`, with the act as the template": ["new", act, out.with_suffix(".docx")],
        "`check`": ["check", act],
        "`depersonalise`": ["depersonalise", act, out.with_suffix(".docx")],
        "`rephrase`, one sentence": ["rephrase", SENTENCE],
    }
    text = read_document(act).text()
    for title, words in commands.items():
        seconds, megabytes = zip(*(run_pisar(inputs.home, words, text) for _ in range(runs)), strict=True)
        yield title, (statistics.median(seconds), max(megabytes))
