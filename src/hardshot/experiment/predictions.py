"""The Parquet files of predictions and label mappings, and the timings kept beside them."""

from pathlib import Path

import pyarrow as pa

from hardshot.corpus.parquet import SPAN, SPANS, Artifact
from hardshot.experiment import layout
from hardshot.seeding import file_sha256

PREDICTIONS = Artifact(
    "predictions",
    1,
    {
        "shots": pa.int32(),
        "condition": pa.string(),
        "seed": pa.int64(),
        "number": pa.int32(),
        "episode": pa.string(),
        "support_sentences": pa.int32(),
        "source_sentences": pa.int32(),
        "position": pa.int32(),
        "sentence": pa.string(),
        "gold": SPANS,
        "predicted": pa.list_(pa.struct({**SPAN, "score": pa.float32()})),
    },
)

MAPPINGS = Artifact(
    "mappings",
    1,
    {
        "shots": pa.int32(),
        "seed": pa.int64(),
        "number": pa.int32(),
        "attacked": pa.bool_(),
        "source": pa.string(),
        "target": pa.string(),
        "reason": pa.string(),
        "distance": pa.float32(),
    },
)


def timings_path(fold: str, method: str) -> Path:
    """Name timings after the predictions, so that they still match after DVC restores those."""
    return layout.TIMINGS / f"{file_sha256(layout.predictions(fold, method))[:16]}.json"
