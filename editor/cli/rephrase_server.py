"""Rephrases for the window, in a process of its own: torch would stall the window as it loads, and never leave."""

import json
import sys
from functools import cache
from pathlib import Path

from editor.ui.job_events import encode_event
from ml.generators.rephraser import Rephraser
from ml.refusal import Refusal
from ml.russian.sentences import Sentences


def serve(home: Path) -> int:
    """Answers each line of stdin, a JSON list of a paragraph and the caret's offset in it, with one event."""
    rephraser = cache(lambda: Rephraser.open(home))
    for line in sys.stdin:
        paragraph, caret = json.loads(line)
        start, end = Sentences(paragraph).around(caret)
        sentence = paragraph[start:end].strip()
        try:
            found = {"wordings": rephraser().rephrase(sentence), "start": paragraph.index(sentence, start)}
            print(encode_event("wordings", {"sentence": sentence, **found}), flush=True)
        except Refusal as refusal:
            print(encode_event("refused", {"refusal": refusal}), flush=True)
    return 0
