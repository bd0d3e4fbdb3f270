"""Text sampled from the base model. Training holds the model to the base's answers on it, against forgetting."""

import re

import torch
from transformers import PreTrainedModel

from ml.generators.sampling import sample
from ml.training.dataset import Source
from ml.vocabulary import Vocabulary

_LONGEST = 350
# The starts of every kind of act and of its parts, since the court's archive may hold one kind only.
_OPENINGS = [
    "ПРИГОВОР\nИменем Российской Федерации",
    "РЕШЕНИЕ\nИменем Российской Федерации",
    "ПОСТАНОВЛЕНИЕ\nпо делу об административном правонарушении",
    "АРБИТРАЖНЫЙ СУД",
    "Подсудимый в судебном заседании вину",
    "При назначении наказания суд учитывает",
    "Допрошенный в качестве свидетеля",
    "Истец обратился в суд с иском",
    "Ответчик в судебное заседание",
    "В соответствии со статьей",
    "Согласно пункту",
    "Из протокола об административном правонарушении",
    "Как следует из материалов дела, между истцом",
    "Арбитражный суд, исследовав",
    "Доводы жалобы о том, что",
    "На основании изложенного, руководствуясь",
]


def sample_texts(model: PreTrainedModel, vocabulary: Vocabulary, tokens: float) -> list[str]:
    """About `tokens` in all."""
    torch.manual_seed(0)
    starts = [[vocabulary.end_of_text, *vocabulary.encode(opening)] for opening in _OPENINGS]
    width, length = max(map(len, starts)), int(min(_LONGEST, 16 + tokens / len(starts)))
    ids = torch.tensor([[vocabulary.end_of_text] * (width - len(each)) + each for each in starts])
    ids = ids.repeat(max(1, round(tokens / length / len(starts))), 1)
    written = torch.cat([sample(model, part.to(model.device), length).cpu() for part in ids.split(48)])
    return vocabulary.tokenizer.decode_batch(torch.cat([ids, written], dim=1).tolist())


def replay_source(texts: list[str], share: float) -> Source:
    return Source(texts, share, share, unlearned=re.compile(r"(?s).+"))
