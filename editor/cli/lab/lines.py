"""Short-text generation, after Krivosheev et al."""

import argparse
import json
from pathlib import Path
from typing import Any

from editor.cli import events
from editor.cli.lab import acts_at, add_experiment, read_lines
from editor.cli.options import positive

_NAMES = {"training": "Training lines", "mle": "MLE", "seqgan": "SeqGAN", "transformer": "Transformer"}


def configure(experiments: Any) -> None:
    parser = add_experiment(experiments, "bleu", _bleu)
    parser.add_argument("samples", type=Path, metavar="SAMPLES")
    parser.add_argument("references", type=Path, metavar="REFERENCES")
    parser.add_argument(
        "--pad", type=positive(int), default=0, metavar="N", help="fill each line to N words first"
    )
    parser.add_argument("--json", action="store_true")

    parser = add_experiment(experiments, "sentences", _sentences)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="acts; the archive by default")

    parser = add_experiment(experiments, "mle", _mle)
    parser.add_argument("lines", type=Path, metavar="LINES")
    parser.add_argument("model", type=Path, metavar="MODEL", help="the .safetensors file to write")
    parser.add_argument("--network", choices=["lstm", "transformer"], default="lstm")
    parser.add_argument("--epochs", type=positive(float))
    parser.add_argument("--seed", type=positive(int), default=1)

    parser = add_experiment(experiments, "seqgan", _seqgan)
    parser.add_argument("lines", type=Path, metavar="LINES")
    parser.add_argument("start", type=Path, metavar="MLE_MODEL")
    parser.add_argument("model", type=Path, metavar="MODEL", help="the .safetensors file to write")
    parser.add_argument("--epochs", type=positive(int))
    parser.add_argument(
        "--paper-budget", action="store_true", help="show the discriminator 4.25 million lines"
    )
    parser.add_argument("--seed", type=positive(int), default=1)

    parser = add_experiment(experiments, "sample", _sample)
    parser.add_argument("model", type=Path, metavar="MODEL")
    parser.add_argument("--count", type=positive(int), default=500)
    parser.add_argument("--power", type=positive(float), default=1.0, help="above 1, better and less varied")
    parser.add_argument("--seed", type=positive(int), default=1)

    parser = add_experiment(experiments, "score", _score)
    for name in ("samples", "training", "references"):
        parser.add_argument(name, type=Path, metavar=name.upper())

    parser = add_experiment(experiments, "reproduce", _reproduce)
    parser.add_argument("training", type=Path, metavar="TRAINING")
    parser.add_argument("references", type=Path, metavar="REFERENCES")
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="for the models, results.json and plot.png"
    )
    parser.add_argument("--seeds", type=positive(int), default=3)
    parser.add_argument("--models", nargs="+", choices=list(_NAMES)[1:], default=list(_NAMES)[1:])


def _words(path: Path) -> list[list[str]]:
    return [line.split() for line in read_lines(path)]


def _bleu(arguments: argparse.Namespace) -> None:
    """Print the mean BLEU-2 to BLEU-5 of a file of lines against another."""
    from ml.evaluation.bleu import ORDERS, References, mean_bleu, padded

    samples, references = (
        padded(_words(path), arguments.pad) for path in (arguments.samples, arguments.references)
    )
    scores = mean_bleu(samples, References(references))
    line = "  ".join(f"BLEU-{order} {score:.3f}" for order, score in zip(ORDERS, scores, strict=True))
    print(json.dumps(scores) if arguments.json else line)


def _sentences(arguments: argparse.Namespace) -> None:
    """Print the short sentences of acts as lines to train on, with invented facts."""
    from ml.training.lab.likelihood import court_lines

    for words in court_lines(acts_at(arguments.paths)):
        print(*words)


def _mle(arguments: argparse.Namespace) -> None:
    """Train a word-level generator on a file of lines by maximum likelihood."""
    from ml.training.lab.likelihood import EPOCHS, train_lines

    lines, epochs = _words(arguments.lines), arguments.epochs or EPOCHS[arguments.network]
    train_lines(lines, arguments.network, epochs, arguments.seed, events.checkpoint).save(arguments.model)


def _seqgan(arguments: argparse.Namespace) -> None:
    """Go on training a generator against a discriminator."""
    from ml.generators.lines import LineModel
    from ml.training.lab.seqgan import EPOCHS, PAPER, QUICK, train_adversarially

    model = LineModel.load(arguments.start)
    budget = PAPER if arguments.paper_budget else QUICK
    train_adversarially(
        model, _words(arguments.lines), arguments.epochs or EPOCHS, arguments.seed, events.checkpoint, budget
    )
    model.save(arguments.model)


def _sample(arguments: argparse.Namespace) -> None:
    """Print lines that a generator writes."""
    import torch

    from ml.generators.lines import LineModel

    model = LineModel.load(arguments.model)
    torch.manual_seed(arguments.seed)
    for words in model.write(arguments.count, arguments.power):
        print(*words)


def _score(arguments: argparse.Namespace) -> None:
    """Print as JSON the samples' BLEU, with and without padding, their self-BLEU and the share copied."""
    from ml.evaluation.samples import Judge

    judge = Judge(_words(arguments.training), _words(arguments.references))
    print(json.dumps(judge.score(_words(arguments.samples))._asdict()))


def _reproduce(arguments: argparse.Namespace) -> None:
    """Train, sample and score MLE, SeqGAN and a transformer; print the table, and plot quality against variety."""
    from editor.ui.plot import Chart, save_chart
    from ml.training.lab.reproduction import mean_over_seeds, reproduce

    lines, seeds = (_words(arguments.training), _words(arguments.references)), range(1, arguments.seeds + 1)
    rows = list(reproduce(*lines, arguments.models, seeds, arguments.folder, events.checkpoint))
    results = [row._asdict() | {"scores": row.scores._asdict()} for row in rows]
    (arguments.folder / "results.json").write_text(json.dumps(results))
    print("model\tpower\tBLEU-2 to 5\tpadded\tself-BLEU-2 to 5\tcopied")
    for (name, power), (*lists, copied) in mean_over_seeds(rows).items():
        print(
            name,
            power,
            *(" ".join(f"{value:.3f}" for value in each) for each in lists),
            f"{copied:.3f}",
            sep="\t",
        )
    points: dict[str, list[tuple[float, float]]] = {}
    for row in rows:
        points.setdefault(_NAMES[row.name], []).append((row.scores.self_bleu[2], row.scores.bleu[2]))
    chart = Chart(points, "Self-BLEU-4 (higher is less varied)", "BLEU-4", joined=False)
    save_chart(chart, arguments.folder / "plot.png")
