"""Measure keystrokes saved, precision, prediction and latency on acts."""

import argparse
import json
import sys
from pathlib import Path

_LINES = """\
Актов: {acts}; знаков: {characters}; нажатий: {keys}
Сэкономлено нажатий: {saved:.1%} при точности {precision:.1%} (подсказок: {suggestions})
prob1 {prob1:.3f}; prob2 {prob2:.3f}; rank {rank}; бит на знак {bits_per_character:.3f}
Задержка: p50 {latency_p50_ms:.1f} мс; p95 {latency_p95_ms:.1f} мс"""


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number from 1")
    return int(text)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="files, folders or .jsonl[.xz]")
    parser.add_argument("--json", action="store_true")
    extent = parser.add_mutually_exclusive_group()
    extent.add_argument("--window", type=_positive, default=400, help="characters to type of each act (400)")
    extent.add_argument("--whole", action="store_true", help="type each act from start to end")
    parser.add_argument(
        "--method",
        choices=["network", "bigram", "document", "archive"],
        default="archive",
        help="the last source to use; bigram is Menchukov's method",
    )
    parser.add_argument(
        "--model", type=Path, help="a Hugging Face model folder, in place of the active model"
    )


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from editor.acts import read_acts
    from editor.home import user_home
    from ml import Completer
    from ml.evaluation.report import evaluate
    from ml.refusal import Refusal

    texts = []
    for act in read_acts(arguments.paths):
        if isinstance(act, Refusal):
            raise act
        if act.text.strip():
            texts.append(act.text)
    if not texts:
        raise Refusal("В указанных файлах нет текста")
    completer = Completer.open(user_home(), model=arguments.model, method=arguments.method)
    if completer.notice:
        print(f"pisar: {completer.notice}", file=sys.stderr)
    with tqdm(total=len(texts), unit=" акт", disable=None) as bar:
        scores = evaluate(completer, texts, None if arguments.whole else arguments.window, bar.update)
    print(json.dumps(scores) if arguments.json else _LINES.format(**scores))
    return 0
