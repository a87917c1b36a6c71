"""SLC-DA's label mapping: a source type becomes the target type with the nearest description."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import torch

from hardshot.corpus.sentence import EntityType
from hardshot.errors import HardshotError
from hardshot.nn.encoder import Encoder
from hardshot.nn.gaussian import as_gaussian, symmetric_kl
from hardshot.progress import say_once
from hardshot.settings import unknown

OTHER = EntityType("O", "other", "any other kind of thing")


class MappedType(NamedTuple):
    """`target` is None where the source type's entities are dropped. `distance` is Eq. 5's."""

    source: str
    target: str | None
    reason: Literal["override", "same label", "nearest", "no mapping"]
    distance: float | None = None


def map_types(
    encoder: Encoder,
    source: Sequence[EntityType],
    target: Sequence[EntityType],
    overrides: Mapping[str, Sequence[str]],
    *,
    by_description: bool,
) -> list[MappedType]:
    """Map each source type. `overrides` lists source labels under a target label, or under O."""
    labels = {kind.label for kind in target}
    mapped = {kind.label: MappedType(kind.label, None, "no mapping") for kind in source}
    if by_description and source and target:
        mapped |= {each.source: each for each in _nearest(encoder, source, target)}
    mapped |= {label: MappedType(label, label, "same label") for label in mapped if label in labels}
    for goal, chosen in overrides.items():
        if goal not in (*labels, OTHER.label):
            say_once(f"Skipped the override for '{goal}': the support has no such type.")
            continue
        for label in chosen:
            if label not in mapped:
                raise HardshotError(
                    f"adapt.overrides.{goal}: {unknown('source type', label, mapped)}"
                )
            if mapped[label].reason == "override":
                raise HardshotError(f"adapt.overrides lists '{label}' twice. Keep one of them.")
            mapped[label] = MappedType(label, goal if goal in labels else None, "override")
    return list(mapped.values())


def note_missing_descriptions(types: Sequence[EntityType]) -> None:
    if bare := [kind.label for kind in types if not kind.description]:
        say_once(f"With no description, these types go by their names alone: {', '.join(bare)}.")


@torch.no_grad()
def _nearest(
    encoder: Encoder, source: Sequence[EntityType], target: Sequence[EntityType]
) -> list[MappedType]:
    note_missing_descriptions([*source, *target])
    batch = encoder.prepare([kind.definition for kind in (*source, *target, OTHER)])
    means = torch.stack([words.mean(0) for words in encoder(batch).last.split(batch.lengths)])
    distances, nearest = symmetric_kl(*map(as_gaussian, means.tensor_split([len(source)]))).min(1)
    goals = [*(kind.label for kind in target), None]
    return [
        MappedType(kind.label, goals[index], "nearest", distance)
        for kind, index, distance in zip(source, nearest.tolist(), distances.tolist(), strict=True)
    ]
