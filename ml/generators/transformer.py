"""The architecture of the starter model."""

from transformers import LlamaConfig, LlamaForCausalLM

CONTEXT = 1024


def new_model(vocabulary: int, end_of_text: int, layers: int = 6, width: int = 256) -> LlamaForCausalLM:
    config = LlamaConfig(
        vocab_size=vocabulary,
        hidden_size=width,
        intermediate_size=width * 11 // 4,
        num_hidden_layers=layers,
        num_attention_heads=width // 64,
        max_position_embeddings=CONTEXT,
        tie_word_embeddings=True,
        bos_token_id=end_of_text,
        eos_token_id=end_of_text,
    )
    return LlamaForCausalLM(config)
