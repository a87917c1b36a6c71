import torch
from transformers import AutoModel

from hardshot.corpus.inline import parse_inline
from hardshot.nn.encoder import Encoder
from hardshot.nn.probes import mention_vectors, word_attention


def test_attention_equals_the_models_own_and_leaves_the_encoder_as_it_was(tiny_model, runtime):
    encoder, words = Encoder.load(tiny_model, runtime), ("bring", "xyz", "oslo")
    fused = encoder.model.config._attn_implementation
    model = AutoModel.from_pretrained(tiny_model, attn_implementation="eager")
    output = model(
        **encoder.table.tokenizer(" ".join(words), return_tensors="pt"), output_attentions=True
    )
    # The pieces are [CLS] bring x ##y ##z oslo [SEP].
    rows = output.attentions[-1][0].mean(0)[[1, 2, 5]]
    expected = torch.stack([rows[:, 1], rows[:, 2:5].sum(1), rows[:, 5]], 1)
    torch.testing.assert_close(word_attention(encoder, words), expected / expected.sum(1)[:, None])
    assert encoder.model.config._attn_implementation == fused != "eager"
    assert word_attention(encoder, ("x" * 90,)) is None


def test_a_mention_is_the_mean_of_its_words(frozen):
    sentences = [parse_inline("look"), parse_inline("to [new york](city) today")]
    ((label, vector),) = mention_vectors(frozen, sentences)
    assert label == "city"
    torch.testing.assert_close(
        vector, frozen(frozen.prepare([sentences[1].words])).last[1:3].mean(0)
    )
