import json
import lzma
import os
import subprocess
import sys

import pytest
import torch
from accelerate import Accelerator

from ml import Completer
from ml.training import attention, starter_mixer
from ml.training.dataset import BlockMaker, Source
from ml.training.loop import Recipe, train
from ml.training.starter import new_model


def test_attention_in_strips_equals_ordinary_causal_attention():
    torch.manual_seed(0)
    query, key, value = torch.randn(3, 1, 2, 600, 16)
    expected = torch.nn.functional.scaled_dot_product_attention(query, key, value, is_causal=True)
    actual, _ = attention.attend_in_strips(None, query, key, value, None, scaling=0.25)
    torch.testing.assert_close(actual, expected.transpose(1, 2), atol=1e-5, rtol=1e-4)


def test_training_lowers_the_loss_and_resumes_after_a_crash(tmp_path, vocabulary, old_case):
    maker = BlockMaker(vocabulary.tokenizer, vocabulary.end_of_text, 32)
    recipe = Recipe(minutes=0.06, batch=2, accumulation=1, warmup_steps=2, validations=4)
    history = []

    def run(report):
        model = new_model(vocabulary.size, vocabulary.end_of_text, layers=1, width=64)
        validation = maker.validation([old_case], 8)
        return train(
            model, [Source([old_case])], maker, validation, recipe, tmp_path, Accelerator(cpu=True), report
        )

    def crash(progress):
        history.append(progress)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(crash)
    assert run(history.append).exists()
    assert [row.step for row in history] == sorted({row.step for row in history}) and len(history) > 1
    assert history[-1].validation_loss < history[0].validation_loss


@pytest.mark.parametrize("processes", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_the_documented_commands_make_a_working_model(tmp_path, home, old_case, processes):
    acts = "\n".join(json.dumps({"genre": "civil", "text": f"{old_case}\n" * 3 + str(n)}) for n in range(40))
    for name in ("train", "codes", "reviews"):
        text = acts if name != "train" else acts.replace(json.dumps("районный")[1:-1], "", 90)
        (tmp_path / f"{name}.jsonl.xz").write_bytes(lzma.compress(text.encode()))
    launcher = ["-m", "torch.distributed.run", "--master-addr", "127.0.0.1", "--nproc-per-node", "2"]
    arguments = [tmp_path, tmp_path / "model", "--work", tmp_path / "work", "--minutes", "0.01"]
    command = [sys.executable, *(launcher if processes > 1 else []), "-m", "ml.training.starter", *arguments]
    subprocess.run(command, check=True, env=os.environ | {"GLOO_SOCKET_IFNAME": "lo"})
    starter_mixer.main([str(tmp_path), str(tmp_path / "model"), "--characters", "1500"])
    before = f"{old_case}\n" + old_case[: old_case.index("ом заседании")]
    assert Completer.open(home, model=tmp_path / "model").suggest(before).text.startswith("ом заседании")
