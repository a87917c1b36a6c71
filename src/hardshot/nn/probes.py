"""Looking inside an adapted encoder, for the report's figures."""

import copy
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import one_hot

from hardshot.corpus.sentence import Sentence, Words
from hardshot.nn.encoder import Encoder
from hardshot.nn.predictor import chunks


@torch.no_grad()
def mention_vectors(encoder: Encoder, sentences: Sequence[Sentence]) -> list[tuple[str, Tensor]]:
    """Give each mention's label, and the mean (width,) of its words' last layer."""
    batches = map(encoder.prepare, chunks([sentence.words for sentence in sentences]))
    vectors = (words for b in batches for words in encoder(b).last.cpu().split(b.lengths))
    return [
        (label, words[start:end].mean(0))
        for sentence, words in zip(sentences, vectors, strict=True)
        for start, end, label in sentence.spans
    ]


@torch.no_grad()
def word_attention(encoder: Encoder, words: Words) -> Tensor | None:
    """Give the last layer's attention (n_words, n_words), as the mean of its heads.

    A row is a word's first piece, and a column sums a word's pieces. Special pieces are left out,
    and rows sum to 1. There is none for a sentence that needs more than one window.
    """
    (pieces,), layout = encoder.table.sequences([[words]]), encoder.layout
    ids = [*layout.opening, *pieces.ids.tolist(), *layout.closing]
    if len(ids) > layout.width:
        return None
    # Fused attention keeps no weights. A copy of the modules, but not of their tensors, does.
    model = copy.deepcopy(encoder.model, {id(p): p for p in encoder.model.parameters()})
    model.set_attn_implementation("eager")
    with encoder.runtime.autocast():
        output = model(torch.tensor([ids], device=encoder.runtime.device), output_attentions=True)
    if not output.attentions:
        return None
    own = slice(len(layout.opening), len(layout.opening) + len(pieces.ids))
    firsts = torch.from_numpy(pieces.wanted)
    weights = output.attentions[-1][0].float().mean(0).cpu()[own, own][firsts]
    word_of_piece = torch.bucketize(torch.arange(len(pieces.ids)), firsts, right=True) - 1
    summed: Tensor = weights @ one_hot(word_of_piece, len(words)).float()
    return summed / summed.sum(1, keepdim=True)
