"""A masked language model that can be trained, and that predicts only where it is asked to."""

from pathlib import Path
from typing import Any, Self

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import AutoModelForMaskedLM

from hardshot.errors import HardshotError
from hardshot.hub import locate
from hardshot.nn.device import Runtime
from hardshot.nn.encoder import Encoder, load_pretrained
from hardshot.nn.pieces import PieceTable

_MARKERS = "markers.safetensors"


def load_masked_lm(model: str) -> Any:
    loaded, missing = load_pretrained(AutoModelForMaskedLM, model)
    if missing:
        raise HardshotError(
            f"The model '{model}' has no masked-language-model head. "
            "Set masked_lm to one that has, such as google-bert/bert-base-uncased."
        )
    return loaded


class MarkedEncoder(Encoder):
    """An encoder whose vocabulary goes on with two markers for each type: B and I.

    A marker is the mean embedding of its type's name plus a learnt vector for B or for I, so
    types that training never saw have markers too.
    """

    def __init__(self, model: Any, table: PieceTable, runtime: Runtime) -> None:
        super().__init__(model, table, runtime)
        embeddings = model.get_input_embeddings().weight
        self.n_pieces: int = len(embeddings)
        self.prefixes = nn.Parameter(embeddings.new_zeros(2, embeddings.shape[1]))
        self.names: Tensor | None = None

    def name_types(self, names: list[str]) -> None:
        embeddings = self.model.get_input_embeddings().weight
        self.table.learn(word for name in names for word in name.split())
        pieces = (
            [p for word in name.split() or [""] for p in self.table.of(word)] for name in names
        )
        self.names = torch.stack([embeddings[each].mean(0) for each in pieces]) if names else None

    def marker(self, type_index: int, *, begins: bool) -> int:
        return self.n_pieces + 2 * type_index + (not begins)

    def _inputs(self, ids: Tensor) -> dict[str, Tensor]:
        if self.names is None:
            return super()._inputs(ids)
        marked = ids >= self.n_pieces
        words = self.model.get_input_embeddings()(ids.masked_fill(marked, 0))
        markers = (self.names[:, None] + self.prefixes).flatten(0, 1)
        chosen = markers[(ids - self.n_pieces).clamp(min=0)]
        return {"inputs_embeds": torch.where(marked[..., None], chosen, words)}


class MaskedModel(nn.Module):
    def __init__(self, whole: Any, table: PieceTable, runtime: Runtime) -> None:
        super().__init__()
        self.whole = whole.to(runtime.device)
        self.encoder = MarkedEncoder(whole.base_model, table, runtime)
        self.mask: int = table.tokenizer.mask_token_id
        self.eval()

    @classmethod
    def load(cls, model: str, runtime: Runtime) -> Self:
        folder = locate(model)
        loaded = cls(load_masked_lm(model), PieceTable(folder), runtime)
        if (folder / _MARKERS).exists():
            loaded.encoder.prefixes.data.copy_(load_file(folder / _MARKERS)["prefixes"])
        return loaded

    def save(self, folder: Path) -> None:
        self.whole.save_pretrained(folder)
        self.encoder.table.tokenizer.save_pretrained(folder)
        save_file({"prefixes": self.encoder.prefixes.detach()}, folder / _MARKERS)

    def log_probabilities(self, vectors: Tensor) -> Tensor:
        """Apply the head to the encoder's vectors (n, width): (n, vocabulary).

        Each architecture names its head differently. So the whole model runs on one piece, and
        its head is handed `vectors` in the place of that piece's.
        """

        def hand_over(module: nn.Module, inputs: Any, output: Any) -> None:
            output.last_hidden_state = vectors[None]

        piece = torch.full((1, 1), self.mask, device=vectors.device)
        with self.encoder.model.register_forward_hook(hand_over), self.encoder.runtime.autocast():
            logits: Tensor = self.whole(input_ids=piece).logits[0]
        return logits.float().log_softmax(1)
