"""Random edits of a draft, and what the judges of a saved file say about it."""

import re
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import replace

import pytest

from editor.cli.main import main
from editor.document.changes.change import Place, Span
from editor.document.changes.paragraphs import length
from editor.document.changes.replacing import replace_everywhere
from editor.document.flat_text import FlatText
from editor.document.formats import read_document
from editor.document.model import BODY, Paragraph, Run, stories_of, text_of
from tests.editor.document.wholeness import differences

STAND_IN = "☃"
WORDS = ["иск ", "суд", " 3 000 руб.", "ответчик, ", "и", " «Луч» "]


def random_span(draft, random, story=BODY, reach=(0, 0, 0, 1, 2)):
    paragraphs = draft.story(story).paragraphs
    first = random.randrange(len(paragraphs))
    numbers = first, min(len(paragraphs) - 1, first + random.choice(reach))
    start, end = sorted(Place(at, random.randint(0, length(paragraphs[at]))) for at in numbers)
    return Span(story, start, random.choice([start, end, end]))


def edit_at_random(draft, random):
    story = random.choice([BODY, BODY, *(name for name, _ in draft.document.stories())])
    span = random_span(draft, random, story)
    style = draft.story(story).paragraphs[span.start.paragraph].style
    lines = [Paragraph([Run(random.choice(WORDS))], style) for _ in range(random.randint(1, 3))]
    numbers = range(span.start.paragraph, span.end.paragraph + 1)
    random.choice(
        [
            lambda: draft.replace(span, random.choice(WORDS)),
            lambda: draft.replace(span, random.choice(WORDS)),
            lambda: draft.replace(span),
            lambda: draft.replace(span, [Paragraph(style=style), Paragraph(style=style)]),
            lambda: draft.replace(span, lines),
            lambda: draft.format_characters(span, lambda look: replace(look, bold=not look.bold)),
            lambda: draft.format_paragraphs(story, numbers, lambda look: replace(look, alignment="center")),
            lambda: replace_everywhere(draft, re.compile(random.choice(["ст", "the"])), lambda _: "ЭТО"),
        ]
    )()


def texts(document):
    """Of every story that has any."""
    return [text for _, blocks in stories_of(document) if (text := text_of(blocks)).strip()]


def replace_commonest_letter(path, target):
    text = FlatText(read_document(path)).text
    letter = Counter(filter(str.isalpha, text + "a")).most_common(1)[0][0]
    assert main(["replace", str(path), str(target), letter, STAND_IN]) == 0
    assert FlatText(read_document(target)).text == text.replace(letter, STAND_IN), path.name
    saved = target.read_bytes()
    assert differences(path.read_bytes(), saved, lambda each: each.replace(STAND_IN, letter)) == [], path.name


def findings(shared, paths):
    """What the validator says of each file, without how often."""
    tools = shared / "tools"
    command = [sys.executable, tools / "validate-docx", tools / "ooxml-schemas", *paths]
    found = defaultdict(set)
    for line in subprocess.run(command, capture_output=True, text=True).stdout.splitlines()[:-1]:
        path, _, problem = line.partition(": ")
        found[path].add(re.sub(r" \(x\d+\)$", "", problem))
    return [found[str(path)] for path in paths]


def pandoc_letters(path, decision):
    """Without white space, since pandoc puts a space where paragraphs join."""
    if not shutil.which("pandoc"):
        pytest.skip("pandoc is not installed")
    command = ["pandoc", f"--track-changes={decision}", "--wrap=none", "-t", "plain", path]
    return "".join(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
