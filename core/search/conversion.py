"""Turns a published BERT or RoBERTa checkpoint into an int8 CTranslate2 model, so that PyTorch is never needed."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import common_spec, transformer_spec
from safetensors.numpy import load_file
from tokenizers import ByteLevelBPETokenizer, Tokenizer

Weights = dict[str, np.ndarray]

HEAD_LAYERS = ("pooler.dense.", "classifier.", "qa_outputs.")


def convert(source: Path, target: Path) -> None:
    """Write the network, its tokenizer and the small output layers that run in NumPy."""
    config = json.loads((source / "config.json").read_text())
    prefix = f"{config['model_type']}."
    weights = {name.removeprefix(prefix): value for name, value in load_file(source / "model.safetensors").items()}
    spec = _specification(config, weights)
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir(parents=True)
    spec.save(str(target))
    head: dict[str, Any] = {name: value for name, value in weights.items() if name.startswith(HEAD_LAYERS)}
    np.savez(target / "head.npz", **head)
    _save_tokenizer(source, target / "tokenizer.json")


def _specification(config: dict[str, Any], weights: Weights) -> Any:
    encoder = transformer_spec.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    encoder.embeddings[1].weight = weights["embeddings.token_type_embeddings.weight"]
    first_position = config["pad_token_id"] + 1 if config["model_type"] == "roberta" else 0
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"][first_position:]
    fill_norm(encoder.layernorm_embedding, weights, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        _fill_layer(layer, weights, f"encoder.layer.{number}")

    spec = transformer_spec.TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    # The network is only ever given token ids, so its own vocabulary needs nothing but the right size.
    spec.register_vocabulary([str(token) for token in range(config["vocab_size"])])
    spec.config.unk_token = spec.config.bos_token = spec.config.eos_token = "0"
    return spec


def _fill_layer(layer: Any, weights: Weights, name: str) -> None:
    attention = layer.self_attention
    fill_linear(attention.linear[0], weights, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
    fill_linear(attention.linear[1], weights, f"{name}.attention.output.dense")
    fill_norm(attention.layer_norm, weights, f"{name}.attention.output.LayerNorm")
    fill_linear(layer.ffn.linear_0, weights, f"{name}.intermediate.dense")
    fill_linear(layer.ffn.linear_1, weights, f"{name}.output.dense")
    fill_norm(layer.ffn.layer_norm, weights, f"{name}.output.LayerNorm")


def fill_linear(linear: Any, weights: Weights, *names: str) -> None:
    linear.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
    linear.bias = np.concatenate([weights[f"{name}.bias"] for name in names])


def fill_norm(norm: Any, weights: Weights, name: str) -> None:
    norm.gamma = weights[f"{name}.weight"]
    norm.beta = weights[f"{name}.bias"]


def _save_tokenizer(source: Path, path: Path) -> None:
    if (source / "vocab.json").exists():
        tokenizer = ByteLevelBPETokenizer(str(source / "vocab.json"), str(source / "merges.txt"), trim_offsets=True)
    else:
        tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(path))
