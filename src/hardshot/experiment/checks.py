"""Checking entries against the settings that their classes declare. This imports torch."""

from hardshot.augment.variant import Augmenter, TrainedAugmenter
from hardshot.errors import HardshotError
from hardshot.experiment import layout
from hardshot.experiment.params import Params
from hardshot.methods.base import Method
from hardshot.settings import import_class, validated


def check_method(params: Params, name: str) -> None:
    entry, checkpoint = params.methods[name], params.checkpoint_of(name)
    trainer = import_class(checkpoint.model, Method)
    validated(
        trainer.Training, checkpoint.train, layout.PARAMS, "checkpoints", entry.checkpoint, "train"
    )
    adapter = import_class(params.model_of(name), Method)
    if not issubclass(adapter, trainer):
        raise HardshotError(
            f"{layout.PARAMS}: methods.{name}: {adapter.__name__} cannot use a checkpoint of "
            f"{trainer.__name__}. Name that model or a subclass, or another checkpoint."
        )
    validated(adapter.Adaptation, entry.adapt, layout.PARAMS, "methods", name, "adapt")
    for key in filter(None, [entry.augmenter, checkpoint.augmenter]):
        augmenter = params.augmenters[key]
        kind = import_class(augmenter.model, Augmenter)
        validated(kind.Options, augmenter.options, layout.PARAMS, "augmenters", key, "options")
        where = f"{layout.PARAMS}: augmenters.{key}: {kind.__name__}"
        if issubclass(kind, TrainedAugmenter):
            validated(kind.Training, augmenter.train, layout.PARAMS, "augmenters", key, "train")
            if not augmenter.masked_lm:
                raise HardshotError(f"{where} needs a masked_lm. Name one.")
        elif augmenter.masked_lm or augmenter.train:
            raise HardshotError(f"{where} is not trained. Remove masked_lm and train.")
