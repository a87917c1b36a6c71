"""A checkpoint on disk: one self-contained folder of JSON and safetensors."""

import json
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from hardshot.corpus.sentence import EntityType
from hardshot.errors import HardshotError
from hardshot.files import read_versioned, staged, write_text
from hardshot.methods.base import Method, heads_of, load_heads
from hardshot.nn.device import Runtime
from hardshot.nn.encoder import Encoder
from hardshot.settings import Settings, validated

FORMAT_VERSION = 1


def save_checkpoint(method: Method, folder: Path) -> None:
    card = {
        "format_version": FORMAT_VERSION,
        "model": f"{type(method).__module__}:{type(method).__name__}",
        "train": method.training.model_dump(mode="json"),
        "source_types": [kind._asdict() for kind in method.source_types],
    }
    with staged(folder) as partial:
        method.encoder.save(partial / "encoder")
        save_file(heads_of(method.network), partial / "heads.safetensors")
        write_text(partial / "checkpoint.json", json.dumps(card, indent=2) + "\n")


def load_checkpoint(
    folder: Path, model: type[Method], adaptation: Settings, runtime: Runtime
) -> Method:
    """Load the weights into `model`. The caller names the class: a file never names code to run."""
    card = read_versioned(folder / "checkpoint.json", FORMAT_VERSION)
    try:
        types = [EntityType(**kind) for kind in card["source_types"]]
        training = validated(model.Training, card["train"], folder / "checkpoint.json", "train")
        heads = load_file(folder / "heads.safetensors")
    except (ValueError, KeyError, TypeError, OSError, SafetensorError) as error:
        raise HardshotError(f"{folder} is damaged ({error}). Train it again.") from None
    encoder = Encoder.load(str(folder / "encoder"), runtime)
    method = model(encoder, training, adaptation, source_types=types)
    try:
        load_heads(method.network, heads)
    except ValueError:
        raise HardshotError(
            f"{folder} was trained by {card.get('model')}, and its weights do not fit "
            f"{model.__name__}. Name a checkpoint of that model."
        ) from None
    return method
