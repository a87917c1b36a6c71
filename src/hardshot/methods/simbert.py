"""SimBERT (Hou et al., 2020): a word copies the tag of the most similar support word."""

from collections.abc import Sequence

from hardshot.augment.variant import Variant, with_variants
from hardshot.corpus.sentence import EntityType, Sentence
from hardshot.methods.base import Method, sorted_labels
from hardshot.nn.chain import Chain
from hardshot.nn.neighbours import neighbour_head
from hardshot.nn.predictor import ChainPredictor, Predictor

# It spreads the scores over 0 to 1, and changes no prediction.
_TEMPERATURE = 0.1


class SimBERT(Method):
    def adapt(
        self,
        support: Sequence[Sentence],
        types: Sequence[EntityType],
        variants: Sequence[Variant] = (),
        source: Sequence[Sentence] | None = None,
        *,
        seed: int = 0,
    ) -> Predictor:
        chain = Chain.free("BIO", sorted_labels(types))
        examples = with_variants(support, variants)
        head = neighbour_head(self.encoder, examples, chain, temperature=_TEMPERATURE)
        return ChainPredictor(self.encoder, head, chain)
