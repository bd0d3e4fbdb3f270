"""The architecture of the starter model."""

from typing import NamedTuple

from transformers import LlamaConfig, LlamaForCausalLM

CONTEXT = 1024


class Shape(NamedTuple):
    layers: int
    width: int
    inner_width: int
    heads: int
    key_heads: int


def new_model(vocabulary: int, end_of_text: int, shape: Shape) -> LlamaForCausalLM:
    config = LlamaConfig(
        vocab_size=vocabulary,
        hidden_size=shape.width,
        intermediate_size=shape.inner_width,
        num_hidden_layers=shape.layers,
        num_attention_heads=shape.heads,
        num_key_value_heads=shape.key_heads,
        max_position_embeddings=CONTEXT,
        tie_word_embeddings=True,
        bos_token_id=end_of_text,
        eos_token_id=end_of_text,
    )
    return LlamaForCausalLM(config)
