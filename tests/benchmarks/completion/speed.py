"""Latency on long acts, against transformers, with a large archive and with a large network."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from random import Random

import numpy as np
from safetensors.numpy import load_file, save_file

from ml import Completer
from ml.completion.settings import CompletionSettings
from ml.evaluation.clerk import type_all, windows
from ml.evaluation.report import WINDOW, ghost_text_of
from ml.models.folder import BASE_LAYERS, STARTER
from tests.benchmarks.completion.bench import add_to_archive, show, type_with

_PAGE = 2500


def latency(bench):
    """Short enough to run often: the starter, and a pair of networks as retraining leaves it."""
    pair = shutil.copytree(STARTER, bench.work / "pair", dirs_exist_ok=True)
    weights = load_file(STARTER / "model.safetensors")
    save_file(
        {name: each for name, each in weights.items() if re.search(r"s\.[5-8]\.", name)}, pair / BASE_LAYERS
    )
    for title, model in (("the starter", STARTER), ("a retrained pair", pair)):
        completer = Completer.open(bench.home("one-court-archive"), model=model)
        show(title, type_with(completer, bench.acts("dev")[::4]))


def long_act(bench):
    """The same windows, after their own act alone and after 200 pages of others."""
    spans = list(windows(bench.acts("dev")[::3], WINDOW))
    pages = "\n".join(bench.acts("train")[::20])[: 200 * _PAGE] + "\n"
    late = [(pages + text, (start + len(pages), end + len(pages))) for text, (start, end) in spans]
    for title, chosen in (("in an ordinary act", spans), ("at the end of 200 pages", late)):
        show(title, type_all(chosen, ghost_text_of(Completer.open(bench.home("train")))))


def devices(bench):
    """The same typing on the CPU and on the best device."""
    for device in ("cpu", "auto"):
        completer = Completer.open(bench.home("train"), CompletionSettings(device=device))
        show(f"on {completer.device}", type_with(completer, bench.acts("dev")[::4]))


def against_generate(bench):
    """For each suggestion shown, `generate` makes as many tokens from a cache that holds all but the last token."""
    import torch
    from transformers import DynamicCache

    from ml.completion.torch_network import load_model

    completer, model = (
        Completer.open(bench.home("train"), CompletionSettings(device="cpu")),
        load_model(STARTER),
    )
    vocabulary, asked = completer.model.vocabulary, []

    def record(before):
        ghost = ghost_text_of(completer)(before)
        asked.append((before, len(vocabulary.encode(ghost))))
        return ghost

    tally = type_all(windows(bench.acts("dev")[::5], WINDOW), record)
    shown = [(*call, seconds) for call, seconds in zip(asked, tally.seconds, strict=True) if call[1]][::5]
    theirs = []
    with torch.inference_mode():
        for before, count, _ in shown:
            ids, cache = torch.tensor([[0, *vocabulary.encode(before[-6000:])][-800:]]), DynamicCache()
            model(ids[:, :-1], cache=cache, logits_to_keep=1)
            began = time.perf_counter()
            model.generate(ids, cache=cache, max_new_tokens=count, min_new_tokens=count, pad_token_id=0)
            theirs.append(time.perf_counter() - began)
    ours = [seconds for _, _, seconds in shown]
    print(f"{len(shown)} suggestions of {np.mean([count for _, count, _ in shown]):.1f} tokens on average")
    for name, average in (("median", np.median), ("mean", np.mean)):
        first, second = 1000 * average(ours), 1000 * average(theirs)
        print(f"{name}: suggest {first:.1f} ms, generate {second:.1f} ms, {second / first:.1f} times")


def _tenfold(bench, file):
    """Each act ten times, with its paragraphs in other orders, so that none is a duplicate."""
    random = Random(0)
    with file.open("w", encoding="utf-8") as lines:
        for copy in range(10):
            for act in bench.acts("train"):
                paragraphs = act.split("\n")
                text = "\n".join(random.sample(paragraphs, len(paragraphs))) + f"\n{copy}"
                print(json.dumps({"text": text}, ensure_ascii=False), file=lines)
    return file


def archive_scale(bench):
    import psutil

    bench.work.mkdir(parents=True, exist_ok=True)
    sample = bench.work / "sample.jsonl"
    sample.write_text("\n".join(json.dumps({"text": act}) for act in bench.acts("dev")[::3]))
    for title, corpus in (
        ("train", bench.corpus("train")),
        ("tenfold", _tenfold(bench, bench.work / "ten.jsonl")),
    ):
        home = bench.work / f"scale-{title}"
        shutil.rmtree(home, ignore_errors=True)
        began = time.perf_counter()
        add_to_archive(home, corpus)
        taken = time.perf_counter()
        add_to_archive(home, bench.shared / "files" / "acts" / "txt_2025.txt")
        print(f"{title}: added in {taken - began:.1f} s, one more act in {time.perf_counter() - taken:.1f} s")
        command = [sys.executable, "-m", "editor", "evaluate", "--json", sample]
        typing = psutil.Popen(command, env=os.environ | {"PISAR_HOME": str(home)}, stdout=subprocess.PIPE)
        peak = 0
        while typing.poll() is None:
            peak = max(peak, typing.memory_info().rss)
            time.sleep(0.2)
        scores = json.loads(typing.stdout.read())
        size = sum(file.stat().st_size for file in home.rglob("*"))
        print(
            f"{title}: p50 {scores['latency_p50_ms']:.1f} ms, p95 {scores['latency_p95_ms']:.1f} ms, "
            f"engine's peak memory {peak >> 20} MB, on disk {size >> 20} MB",
            flush=True,
        )


def large_model(bench):
    """ruGPT-3 medium's shape with random weights, so only the time means anything."""
    from transformers import GPT2Config, GPT2LMHeadModel

    folder = bench.work / "medium"
    config = GPT2Config(vocab_size=50257, n_positions=2048, n_embd=1024, n_layer=24, n_head=16)
    GPT2LMHeadModel(config).save_pretrained(folder)
    shutil.copy(STARTER / "tokenizer.json", folder)
    completer = Completer.open(bench.home("train"), model=folder)
    tally = type_with(completer, bench.acts("dev")[:1], 300)
    show(f"on {completer.device}", tally)
    ids = np.arange(1, 300)
    completer.network.predict(ids[:280])
    began = time.perf_counter()
    for length in range(281, 291):
        completer.network.predict(ids[:length])
    print(f"one token: {100 * (time.perf_counter() - began):.1f} ms")
