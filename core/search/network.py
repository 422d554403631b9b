"""One converted model in memory: text to token ids, and token ids to hidden states."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Encoding, Tokenizer

# Small batches of like length waste the least on padding, and keep memory flat.
BATCH_TOKENS = 1024


class Network:
    def __init__(self, folder: Path) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.encoder = ctranslate2.Encoder(str(folder), compute_type="auto")
        with np.load(folder / "head.npz") as head:
            self.head = dict(head)

    def tokenize(self, text: str) -> Encoding:
        # A lone surrogate would be refused. One character stands in for it, so offsets hold.
        return self.tokenizer.encode(text.encode(errors="replace").decode(), add_special_tokens=False)

    def token(self, name: str) -> int:
        return int(self.tokenizer.token_to_id(name) or 0)

    def layer(self, name: str, inputs: np.ndarray) -> np.ndarray:
        """Apply one of the model's output layers."""
        return np.asarray(np.einsum("...i,oi->...o", inputs, self.head[f"{name}.weight"]) + self.head[f"{name}.bias"])

    def states(self, inputs: Sequence[list[int]], first_segment: int | None = None) -> Iterator[tuple[int, np.ndarray]]:
        """Each input's position and its hidden states, in no set order. Tokens after `first_segment` are type 1."""
        for batch in _batches(inputs):
            ids = [inputs[position] for position in batch]
            types = [[int(first_segment is not None and i >= first_segment) for i in range(len(row))] for row in ids]
            hidden = np.array(self.encoder.forward_batch(ids, token_type_ids=types).last_hidden_state)
            for row, position in enumerate(batch):
                yield position, hidden[row, : len(inputs[position])]


def _batches(inputs: Sequence[list[int]]) -> Iterator[list[int]]:
    batch: list[int] = []
    for position in sorted(range(len(inputs)), key=lambda i: len(inputs[i])):
        length = len(inputs[position])
        if batch and (length * (len(batch) + 1) > BATCH_TOKENS or length > 1.25 * len(inputs[batch[0]]) + 8):
            yield batch
            batch = []
        batch.append(position)
    if batch:
        yield batch
