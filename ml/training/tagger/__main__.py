"""Trains the tagger. A step whose result is already in WORK is skipped; delete the file to repeat it."""

import argparse
import json
import re
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from ml.storage.corpus import read_corpus
from ml.training.tagger.dataset import Encoder, gather
from ml.training.tagger.fitting import fit
from ml.training.tagger.vectors import make_vectors


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m ml.training.tagger", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with corpus/ and labelled/")
    parser.add_argument("work", type=Path, help="receives vectors.safetensors and model.safetensors")
    parser.add_argument("--steps", type=int, default=7000, help="batches of about 3,000 tokens")
    parser.add_argument("--start-from", type=Path, help="a model.safetensors to go on training")
    arguments = parser.parse_args()
    work = arguments.work
    work.mkdir(parents=True, exist_ok=True)
    vectors, lexicon, examples = (
        work / "vectors.safetensors",
        work / "lexicon.json",
        work / "examples.safetensors",
    )
    if not lexicon.exists():
        acts = read_corpus(arguments.data / "corpus" / "train.jsonl.xz")
        make_vectors({word for act in acts for word in re.findall("[а-яё]+", act.text)}, vectors, lexicon)
    if not examples.exists():
        encoder, arrays = Encoder(), dict[str, np.ndarray]()
        for name, texts in gather(arguments.data, json.loads(lexicon.read_text(encoding="utf-8"))).items():
            arrays |= encoder.stream(name, texts)
        save_file(arrays | encoder.descriptions(vectors), examples)
    fit(examples, work / "model.safetensors", arguments.steps, arguments.start_from)


if __name__ == "__main__":
    main()
