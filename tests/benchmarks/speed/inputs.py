"""Real acts and archives of the two sizes."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from editor.document.formats import write_document
from ml.storage.corpus import read_corpus
from tests.editor.ui.clerk import act

# Characters in the act, and acts in the archive. The mean act of the corpus has 21,800 characters.
SIZES = {"Usual": (20_000, 100), "Tenfold": (200_000, 1_000)}
QUERY = "судебные расходы"
SENTENCE = "Выслушав стороны, исследовав материалы дела, суд приходит к следующему."
_LONGEST = 200 * 2750  # characters on 200 pages


class Inputs(NamedTuple):
    folder: Path
    act: Path
    archive: Path  # other acts, as a corpus
    files: Path  # a folder of acts as people saved them

    @property
    def home(self):
        return self.folder / "home"


def texts_of(shared, name):
    return [record.text for record in read_corpus(shared / "corpus" / f"{name}.jsonl.xz")]


def write_act(text, path):
    write_document(act(*text.split("\n")), path)
    return path


def sized_inputs(shared, folder, pick, sizes):
    """For each size, the act that is number `pick` in nearness to it."""
    texts, inputs = texts_of(shared, "train"), {}
    for name in sizes:
        length, count = SIZES[name]
        text = sorted(texts, key=lambda text: abs(len(text) - length))[pick]
        others = [each for each in texts if each is not text]
        (own := folder / name).mkdir()
        lines = (json.dumps({"text": others[at * len(others) // count]}) for at in range(count))
        (archive := own / "archive.jsonl").write_text("\n".join(lines))
        inputs[name] = Inputs(own, write_act(text, own / "act.docx"), archive, shared / "files" / "acts")
        print(f"{name}: an act of {len(text):,} characters, an archive of {count:,} acts.")
    return inputs


def longest_act(shared, folder):
    """Real acts one after another, and the text of one more to type."""
    texts = sorted(texts_of(shared, "dev"), key=len)
    typed = texts.pop(len(texts) // 2)
    return write_act("\n".join(texts)[:_LONGEST], folder / "200-pages.docx"), typed


def peak_megabytes():
    """Of this process. Unlike `ru_maxrss`, it leaves out what the parent had before `exec`."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
