"""Turns a published Whisper checkpoint into an int8 CTranslate2 model, so that PyTorch is never needed."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs.whisper_spec import WhisperSpec
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from core.search.conversion import Weights, fill_linear, fill_norm


def serve() -> None:
    _convert(*map(Path, json.load(sys.stdin)["folders"]))
    print("null")


def _convert(source: Path, target: Path) -> None:
    config, generation = (json.loads((source / f"{name}.json").read_text()) for name in ("config", "generation_config"))
    weights = {name.removeprefix("model."): value for name, value in load_file(source / "model.safetensors").items()}
    # Whisper's keys alone have no bias, and they share a matrix with what does.
    for name in [name for name in weights if name.endswith("k_proj.weight")]:
        weights[name.replace(".weight", ".bias")] = np.zeros_like(weights[name][0])
    sizes = (config[f"{side}_{size}"] for side in ("encoder", "decoder") for size in ("layers", "attention_heads"))
    spec = WhisperSpec(*sizes)
    for name in ("conv1", "conv2"):
        fill_linear(getattr(spec.encoder, name), weights, f"encoder.{name}")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights["decoder.embed_tokens.weight"]
    _fill_side(spec.encoder, weights, "encoder")
    _fill_side(spec.decoder, weights, "decoder")
    _describe_tokens(spec, source, config["vocab_size"], generation)
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir(parents=True)
    spec.save(str(target))
    shutil.copy(source / "tokenizer.json", target)


def _fill_side(side: Any, weights: Weights, name: str) -> None:
    side.position_encodings.encodings = weights[f"{name}.embed_positions.weight"]
    fill_norm(side.layer_norm, weights, f"{name}.layer_norm")
    for number, layer in enumerate(side.layer):
        at = f"{name}.layers.{number}"
        _fill_attention(layer.self_attention, weights, f"{at}.self_attn", ("q", "k", "v"), ("out",))
        if name == "decoder":
            _fill_attention(layer.attention, weights, f"{at}.encoder_attn", ("q",), ("k", "v"), ("out",))
        fill_linear(layer.ffn.linear_0, weights, f"{at}.fc1")
        fill_linear(layer.ffn.linear_1, weights, f"{at}.fc2")
        fill_norm(layer.ffn.layer_norm, weights, f"{at}.final_layer_norm")


def _fill_attention(attention: Any, weights: Weights, name: str, *matrices: tuple[str, ...]) -> None:
    for linear, parts in zip(attention.linear, matrices, strict=True):
        fill_linear(linear, weights, *(f"{name}.{part}_proj" for part in parts))
    fill_norm(attention.layer_norm, weights, f"{name}_layer_norm")


def _describe_tokens(spec: Any, source: Path, size: int, generation: dict[str, Any]) -> None:
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    spec.register_vocabulary([tokenizer.id_to_token(number) for number in range(size)])
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
