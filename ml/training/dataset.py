"""Turns acts into blocks of tokens, with other pseudonyms on every pass."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from tokenizers import Tokenizer

from ml.facts.masks import MASK
from ml.training.loop import Draw, Examples
from ml.training.pseudonyms import Act, pseudonymise

# A clerk may start from a published act, so some passes keep its masks, to be read but never predicted.
_SHARE_WITH_MASKS = 0.25
_SHUFFLED_BLOCKS = 256


@dataclass(frozen=True)
class Source:
    texts: Sequence[str]
    early_weight: float = 1.0
    late_weight: float = 1.0
    """The source's share of blocks moves from the early weight to the late one as training goes on."""
    unlearned: re.Pattern[str] = MASK


@dataclass(frozen=True)
class BlockMaker:
    """A block holds `length + 1` token ids. A token that is read but not predicted is stored as `~id`."""

    tokenizer: Tokenizer
    end_of_text: int
    length: int
    every_fact: bool = False
    """As in `Act.analyse`."""

    def _rewrite(self, text: str, seed: str, keep_masks: bool = False) -> str:
        return pseudonymise(Act.analyse(text, self.every_fact), seed, keep_masks)

    def encode(self, text: str, unlearned: re.Pattern[str]) -> np.ndarray:
        hidden = np.zeros(len(text) + 1, bool)
        for match in unlearned.finditer(text):
            hidden[match.start() : match.end()] = True
        encoding = self.tokenizer.encode(text, add_special_tokens=False)
        ids = np.array(encoding.ids, np.int64)
        last_characters = np.array([end - 1 for _, end in encoding.offsets], np.int64)
        return np.concatenate([[self.end_of_text], np.where(hidden[last_characters], ~ids, ids)])

    def cut(self, documents: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        rest = np.empty(0, np.int64)
        for document in documents:
            rest = np.concatenate([rest, document])
            while len(rest) > self.length:
                yield rest[: self.length + 1]
                rest = rest[self.length :]

    def validation(self, texts: Sequence[str], most: int) -> np.ndarray:
        """The same evenly spread blocks on every call: [blocks, length + 1]."""
        rewritten = (self._rewrite(text, f"validation {i}") for i, text in enumerate(texts))
        filler = np.full(self.length - 1, ~self.end_of_text)  # completes the last block
        blocks = list(self.cut([*(self.encode(text, MASK) for text in rewritten), filler]))
        return np.stack(blocks[:: max(1, len(blocks) // most)][:most])

    def endless(self, source: Source, seed: str, shard: slice) -> Iterator[np.ndarray]:
        random = Random(f"{seed} {shard.start}")
        waiting: list[np.ndarray] = []
        for number, block in enumerate(self.cut(self._passes(source, seed, shard))):
            waiting.append(block)
            if len(waiting) > min(_SHUFFLED_BLOCKS, 16 + number // 3):  # fills slowly, for a quick start
                yield waiting.pop(random.randrange(len(waiting)))

    def _passes(self, source: Source, seed: str, shard: slice) -> Iterator[np.ndarray]:
        for number in itertools.count():
            order = Random(f"{seed} {number}").sample(range(len(source.texts)), len(source.texts))
            for index in order[shard] or order:
                act_seed = f"{seed} {number} {index}"
                keep_masks = Random(f"masks {act_seed}").random() < _SHARE_WITH_MASKS
                yield self.encode(self._rewrite(source.texts[index], act_seed, keep_masks), source.unlearned)


def mixture(sources: Sequence[Source], maker: BlockMaker) -> Examples:
    """Draws blocks from several sources. Processes with different shards read different acts."""

    def examples(seed: str, shard: slice) -> Draw:
        streams = [maker.endless(source, f"{seed} {i}", shard) for i, source in enumerate(sources)]
        random = Random(f"{seed} {shard.start}")

        def draw(count: int, done: float) -> np.ndarray:
            weights = [each.early_weight * (1 - done) + each.late_weight * done for each in sources]
            return np.stack([next(stream) for stream in random.choices(streams, weights, k=count)])

        return draw

    return examples
