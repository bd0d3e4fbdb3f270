"""Times everything on a usual act and on one ten times as long, and prints the tables of docs/speed.md.

    python -m tests.benchmarks.speed ../shared [--only PART]... [--size SIZE] [--job JOB]... [--pick N] [--busy-machine]

It needs Xvfb, xdotool and openbox, and soffice for the comparison. It exits with 1 when the window freezes for
over 100 ms.
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.speed.apart import apart
from tests.benchmarks.speed.commands import fill_archive, measure_commands, run_pisar
from tests.benchmarks.speed.inputs import SIZES, longest_act, sized_inputs, texts_of
from tests.benchmarks.speed.launch import measure_launch
from tests.editor.ui.screen import Screen

PARTS = ("launch", "keys", "window", "commands", "python")
LONGEST_FREEZE_MS = 100
LAUNCH_FILES = {"A real 4-page DOCX": "mos_0036-2021.docx", "A real 9-page DOC": "mos_0006-2022.doc"}


def print_table(heads, rows):
    lines = [f"| {' | '.join(row)} |" for row in (heads, *rows)]
    print("", lines[0], "|" + "---|" * len(heads), *lines[1:], sep="\n", flush=True)


def print_sizes(title, sizes, columns, results):
    """`results` has, for each size, the figures by their row. `columns` has each figure's head and format."""
    heads = [f"{size}: {head}" for size in sizes for head in columns]
    rows = [
        [row, *(format(*pair) for each in results for pair in zip(each[row], columns.values(), strict=True))]
        for row in results[0]
    ]
    print_table([title, *heads], rows)


def report_window(inputs, busy_machine, jobs):
    days, peaks = [], []
    for each in inputs.values():
        home = shutil.copytree(each.home, each.folder / "window")  # the day adds to the archive
        day, peak = apart(home, "day", "measure_day", each, busy_machine, jobs)
        days.append(day)
        peaks.append(f"{peak:.0f}")
    print_sizes("In the window, ms", inputs, {"done": ",.0f", "freeze": ".0f"}, days)
    worst = [max(timing.freeze_ms for timing in day.values()) for day in days]
    print_table(
        ["The whole day", *inputs],
        [["Longest freeze, ms", *(f"{each:.0f}" for each in worst)], ["Peak memory, MB", *peaks]],
    )
    return max(worst)


def report_soak(inputs, shared, hours):
    run_pisar(home := inputs.folder / "soak", ["archive", "add", inputs.archive])
    texts = [text for text in texts_of(shared, "dev") if len(text) < SIZES["Usual"][0]]
    rows = apart(home, "soak", "measure_soak", texts, inputs.folder, hours)
    heads = [
        "Hour",
        "Letters",
        "Keys",
        "Acts",
        "Memory, MB",
        "Python objects",
        "Qt objects",
        "A full collection, CPU ms",
    ]
    print_table(heads, [[f"{figure:,.0f}" for figure in row] for row in rows])


def report(arguments, folder, screen):
    wanted, shared = arguments.only or PARTS, arguments.shared.resolve()
    inputs, (longest, typed) = (
        sized_inputs(shared, folder, arguments.pick, arguments.size or SIZES),
        longest_act(shared, folder),
    )
    acts = {f"The {size.lower()} act": each.act for size, each in inputs.items()} | {"200 pages": longest}
    if "launch" in wanted:
        files = {title: shared / "files" / "acts" / name for title, name in LAUNCH_FILES.items()} | acts
        rows = measure_launch(screen, files, arguments.runs, folder)
        print_table(["Launch, s", "Pisar", "LibreOffice", "Times as fast"], rows)
    if "keys" in wanted:
        rows = [
            [
                title,
                *map(str, apart(folder / "keys", "keys", "measure_typing", path, typed[: arguments.keys])),
            ]
            for title, path in acts.items()
        ]
        print_table(["Key press, ms: p50 / p95 / worst", "Pages", "To paint", "To new ghost text"], rows)
    if "soak" in wanted:
        report_soak(inputs["Usual"], shared, arguments.hours)
    if not {"window", "commands", "python"} & set(wanted):
        return 0
    added = [{"`archive add`, all the acts": fill_archive(each)} for each in inputs.values()]
    freeze = report_window(inputs, arguments.busy_machine, arguments.job) if "window" in wanted else 0
    if "commands" in wanted:
        rest = [dict(measure_commands(each, arguments.runs)) for each in inputs.values()]
        print_sizes("Command", inputs, {"s": ".2f", "MB": ".0f"}, list(map(dict.__or__, added, rest)))
    if "python" in wanted:
        calls = [apart(each.home, "library", "measure_library", each) for each in inputs.values()]
        print_sizes("From Python, ms", inputs, {"first": ",.0f", "again": ",.0f"}, calls)
    return int(freeze > LONGEST_FREEZE_MS)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("shared", type=Path)
    parser.add_argument("--only", choices=(*PARTS, "soak"), action="append")
    parser.add_argument("--size", choices=SIZES, action="append")
    parser.add_argument("--job", action="append", help="of the window's day, as named in day.PARTS")
    parser.add_argument("--runs", type=int, default=3, help="of each launch and command")
    parser.add_argument("--keys", type=int, default=240, help="typed into each act")
    parser.add_argument("--hours", type=int, default=8, help="of the soak, which runs only when named")
    parser.add_argument("--pick", type=int, default=0, help="another number takes other acts of these sizes")
    parser.add_argument("--busy-machine", action="store_true", help="cap each freeze at the CPU time used")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, Screen() as screen:
        # With compiled modules, as after `pip install`.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.setdefault("PYTHONPYCACHEPREFIX", str(Path(name) / "compiled"))
        os.environ.update(DISPLAY=screen.display, QT_QPA_PLATFORM="xcb", LC_ALL="C.UTF-8", PISAR_HOME=name)
        screen.environment = dict(os.environ)
        return report(arguments, Path(name), screen)


if __name__ == "__main__":
    sys.exit(main())
