"""A tiny encoder and a toy language, small enough to train on in seconds."""

import random
import string
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors
from transformers import BertConfig, BertForMaskedLM, PreTrainedTokenizerFast

from hardshot.corpus.sentence import EntityType, Sentence, Span
from hardshot.episodes.episode import EpisodeSet

FILLER = ["please", "bring", "today", "quickly", "look", "want", "happy", "big", "the", "to"]
MENTIONS = {
    "city": ["oslo", "bergen", "new york"],
    "day": ["monday", "friday", "next week"],
    "fruit": ["apple", "pear", "blood orange"],
    "tool": ["hammer", "saw", "tape measure"],
    "animal": ["otter", "crow", "polar bear"],
    "colour": ["red", "teal", "dark green"],
}
DOMAINS = {"shop": ["fruit", "tool"], "zoo": ["animal", "colour"], "trip": ["city", "day"]}


def save_tiny_model(folder, seed=0):
    """Write a random two-layer BERT, with a masked-language-model head and a 64-piece window."""
    words = [word for mentions in MENTIONS.values() for each in mentions for word in each.split()]
    letters = [*string.ascii_lowercase, *string.digits]
    special = {"pad": "[PAD]", "unk": "[UNK]", "cls": "[CLS]", "sep": "[SEP]", "mask": "[MASK]"}
    pieces = [*special.values(), *FILLER, *words, *MENTIONS, "is", *letters, *".,[]"]
    vocabulary = {piece: n for n, piece in enumerate([*pieces, *(f"##{c}" for c in letters)])}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    tokenizer.decoder = decoders.WordPiece()
    names = {f"{role}_token": token for role, token in special.items()}
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, **names).save_pretrained(folder)

    torch.manual_seed(seed)
    config = BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=66,
    )
    model = BertForMaskedLM(config)
    # As in a pretrained model, a word's identity outweighs its position.
    model.bert.embeddings.word_embeddings.weight.data *= 10
    model.save_pretrained(folder)


def toy_sentences(domain, count, seed=0):
    """Make sentences of filler, with a mention of each of the domain's types or of some."""
    rng, sentences = random.Random(f"{domain}{seed}"), []
    for _ in range(count):
        words, spans = rng.sample(FILLER, 2), []
        for label in rng.sample(DOMAINS[domain], rng.choice([0, 1, 1, 2, 2, 2])):
            mention = rng.choice(MENTIONS[label]).split()
            spans.append(Span(len(words), len(words) + len(mention), label))
            words += [*mention, *rng.sample(FILLER, rng.randint(1, 2))]
        sentences.append(Sentence.from_words(words, spans))
    return sentences


def toy_types(domain):
    return [EntityType(label, label) for label in DOMAINS[domain]]


def trained_augmenter(kind, model, training=None, **options):
    """Give SLC or MELM, trained briefly on the shop domain."""
    folder, source = _trained(kind, model, kind.Training(**{"steps": 2} | (training or {})))
    augmenter = kind(kind.Options(**{"tune": {"steps": 1}} | options), list)
    augmenter.load(Path(folder.name) / "model", source, "fp32")
    return augmenter


@cache
def _trained(kind, model, training):
    source = EpisodeSet([], toy_types("shop"), {"shop": toy_sentences("shop", 40)})
    folder = TemporaryDirectory()
    kind.train(model, training, source, Path(folder.name) / "model", precision="fp32", seed=0)
    return folder, source


def markup(sentence):
    words = list(sentence.words)
    for start, end, label in sentence.spans:
        words[start] = f"[{words[start]}"
        words[end - 1] += f"]({label})"
    return " ".join(words)
