"""ProtoBERT (Fritzler et al., 2019), as in Few-NERD: IO tags and squared distance."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from hardshot.augment.variant import Variant, with_variants
from hardshot.corpus.sentence import EntityType, Sentence
from hardshot.methods.base import Source, Task, TrainedMethod, count_words, sorted_labels
from hardshot.nn.chain import Chain
from hardshot.nn.predictor import ChainPredictor, Predictor
from hardshot.nn.prototypes import ABSENT, class_means, squared_distances


def prototype_logits(words: Tensor, prototypes: Tensor, present: Tensor) -> Tensor:
    """Score `words` (n, width) against `prototypes` (n_classes, width): (n, n_classes)."""
    return (-squared_distances(words, prototypes)).masked_fill(~present, ABSENT)


class ProtoBERT(TrainedMethod):
    def objective(self, source: Source, seed: int) -> tuple[nn.Module, Callable[[int], Tensor]]:
        visits = self.visits(len(source.tasks), seed)
        losses = {index: self._episode_loss(source.tasks[index]) for index in set(visits)}
        return self.network, lambda step: losses[visits[step]]()

    def _episode_loss(self, task: Task) -> Callable[[], Tensor]:
        chain = Chain.free("IO", sorted_labels(task.types))
        support = with_variants(task.support, task.variants())
        sentences, split = [*support, *task.query], count_words(support)
        batch = self.encoder.prepare([sentence.words for sentence in sentences])
        states = torch.from_numpy(chain.targets(sentences)).to(self.device)

        def loss() -> Tensor:
            words = self.encoder(batch).last
            prototypes = class_means(words[:split], states[:split], chain.n_states)
            return cross_entropy(prototype_logits(words[split:], *prototypes), states[split:])

        return loss

    @torch.no_grad()
    def adapt(
        self,
        support: Sequence[Sentence],
        types: Sequence[EntityType],
        variants: Sequence[Variant] = (),
        source: Sequence[Sentence] | None = None,
        *,
        seed: int = 0,
    ) -> Predictor:
        chain = Chain.free("IO", sorted_labels(types))
        examples = with_variants(support, variants)
        words = self.encoder(self.encoder.prepare([s.words for s in examples])).last
        states = torch.from_numpy(chain.targets(examples)).to(self.device)
        prototypes = class_means(words, states, chain.n_states)
        return ChainPredictor(
            self.encoder, lambda vectors: prototype_logits(vectors.last, *prototypes), chain
        )
