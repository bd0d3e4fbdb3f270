"""Trains the starter model from a folder with train, codes and reviews as .jsonl.xz files."""

import argparse
import re
import sys
from collections import defaultdict
from pathlib import Path

import torch
from safetensors.torch import load_model
from tokenizers import Tokenizer

from ml.corpus import Record, read_corpus
from ml.generators.transformer import CONTEXT, new_model
from ml.russian.masks import MASK
from ml.training import attention
from ml.training.dataset import BlockMaker, Source, mixture
from ml.training.holdout import split_corpus
from ml.training.loop import Progress, Recipe, train
from ml.training.machine import make_accelerator
from ml.training.next_token import NextTokenLoss
from ml.training.pseudonyms import Act, pseudonymise
from ml.training.saving import save_folder
from ml.training.vocabulary import END_OF_TEXT, learn_tokenizer

VOCABULARY = 8192


def _chapters(records: list[Record], size: int = 30_000) -> list[str]:
    """Long texts in pieces of about an act's size, so that they shuffle as well as acts do."""
    return [piece for record in records for piece in re.findall(rf"(?s).{{1,{size}}}\S*", record.text)]


def _sources(acts: list[Record], corpus: Path) -> list[Source]:
    by_genre = defaultdict(list)
    for act in acts:
        by_genre[act.genre].append(act.text)
    # The square root lifts the rarer kinds of act, which a clerk drafts no less often.
    sizes = {genre: sum(map(len, texts)) ** 0.5 for genre, texts in by_genre.items()}
    shares = {genre: size / sum(sizes.values()) for genre, size in sizes.items()}
    # The codes' article numbers have lost their superscripts: 6.1 reads 61.
    masks_and_digits = re.compile(rf"\d+|{MASK.pattern}")
    return [
        *(Source(texts, 0.52 * shares[genre], 0.88 * shares[genre]) for genre, texts in by_genre.items()),
        Source(_chapters(read_corpus(corpus / "reviews.jsonl.xz")), 0.40, 0.08),
        Source(_chapters(read_corpus(corpus / "codes.jsonl.xz")), 0.08, 0.04, masks_and_digits),
    ]


def _tokenizer(sources: list[Source], path: Path) -> Tokenizer:
    if not path.exists():
        sample = (text[:12_000] for source in sources for text in source.texts[:300])
        texts = (pseudonymise(Act.analyse(text), f"vocabulary {i}") for i, text in enumerate(sample))
        learn_tokenizer(texts, VOCABULARY).save(str(path))
    return Tokenizer.from_file(str(path))


def _print(progress: Progress) -> None:
    print(progress, file=sys.stderr, flush=True)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("model", type=Path, help="the folder to write the model to")
    parser.add_argument(
        "--work", type=Path, default=Path("build/starter"), help="checkpoints; resumes from them"
    )
    parser.add_argument("--minutes", type=float, default=105)
    parser.add_argument("--start-from", type=Path, help="a starter model's folder to go on training")
    parser.add_argument("--compile", action="store_true", help="faster; needs a C++ compiler")
    arguments = parser.parse_args(argv)

    accelerator = make_accelerator()
    split = split_corpus(read_corpus(arguments.corpus / "train.jsonl.xz"))
    sources = _sources(split.training, arguments.corpus)
    arguments.work.mkdir(parents=True, exist_ok=True)
    with accelerator.main_process_first():
        tokenizer = _tokenizer(sources, (arguments.start_from or arguments.work) / "tokenizer.json")
    maker = BlockMaker(tokenizer, tokenizer.get_vocab()[END_OF_TEXT], CONTEXT)

    torch.manual_seed(0)
    model = new_model(tokenizer.get_vocab_size(), maker.end_of_text)
    if arguments.start_from:
        load_model(model, arguments.start_from / "model.safetensors")
    if accelerator.device.type == "cpu":
        model.set_attn_implementation(attention.NAME)
    validation = maker.validation([act.text for act in split.held_out], most=40)
    recipe = Recipe(arguments.minutes, accumulation=6, rate=0.005, muon_rate=0.016, compile=arguments.compile)
    train(
        NextTokenLoss(model), mixture(sources, maker), validation, recipe, arguments.work, accelerator, _print
    )
    if accelerator.is_main_process:
        save_folder(model, tokenizer, maker.end_of_text, arguments.model)


if __name__ == "__main__":
    main()
