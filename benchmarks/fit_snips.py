"""Score `Tagger.fit` on 70 sentences of each SNIPS intent, beside Hugging Face's stock recipe.

Both get the same encoder and sentences. The stock recipe's settings are chosen first, on other
training sentences of two intents. `make bench-fit_snips` installs what that recipe needs.
"""

import random
import time
from itertools import product
from statistics import fmean
from tempfile import TemporaryDirectory

import transformers
from harness import run
from snips_intents import INTENTS, training, validation

from hardshot import Example, Tagger
from hardshot.corpus.example import example_of, sentence_of
from hardshot.corpus.tags import spans_from_tags, tags_from_spans
from hardshot.nn.device import Runtime
from hardshot.tagging import evaluation, recipes

N_EXAMPLES = 70
TUNING_INTENTS = ("PlayMusic", "BookRestaurant")
# Learning rates and epochs.
GRID = list(product((1e-4, 3e-4, 1e-3), (20, 50)))


def drawn(intent: str, seed: int) -> tuple[list[Example], list[Example]]:
    """Draw the examples to fit on, and 300 others to choose settings by."""
    every = list(dict.fromkeys(training(intent)))
    sample = random.Random(seed).sample(every, N_EXAMPLES + 300)
    return sample[:N_EXAMPLES], sample[N_EXAMPLES:]


def scored(gold: list[Example], guesses: list[Example]) -> dict:
    return evaluation.scores(evaluation.paired(gold, guesses, "the predictions"))


def ours(train: list[Example], test: list[Example], encoder: str, seed: int, method: str) -> dict:
    tagger = Tagger.fit(train, method=method, encoder=encoder, seed=seed)
    return scored(test, evaluation.predicted(tagger, test))


def stock(
    train: list[Example], test: list[Example], encoder: str, seed: int, lr: float, epochs: int
) -> dict:
    """Follow the token-classification guide: BIO tags on first pieces, `Trainer`, and argmax."""
    labels = sorted({entity.label for example in train for entity in example.entities})
    tags = ["O", *(f"{prefix}-{label}" for label in labels for prefix in "BI")]
    tokenizer = transformers.AutoTokenizer.from_pretrained(encoder)

    def features(example: Example, *, labelled: bool) -> dict:
        sentence = sentence_of(example if labelled else Example(example.text))
        found = tokenizer(list(sentence.words), is_split_into_words=True)
        own, words = tags_from_spans(sentence.spans, len(sentence.words)), found.word_ids()
        pairs = zip([None, *words], words, strict=False)
        return {
            **found,
            "labels": [-100 if b in (a, None) else tags.index(own[b]) for a, b in pairs],
        }

    transformers.set_seed(seed)
    model = transformers.AutoModelForTokenClassification.from_pretrained(
        encoder, num_labels=len(tags)
    )
    runtime, asked = Runtime.detect(), [features(example, labelled=False) for example in test]
    with TemporaryDirectory() as folder:
        settings = transformers.TrainingArguments(
            folder,
            learning_rate=lr,
            num_train_epochs=epochs,
            per_device_train_batch_size=16,
            weight_decay=0.01,
            warmup_steps=epochs // 2,
            seed=seed,
            bf16=runtime.precision == "bf16",
            use_cpu=runtime.device.type == "cpu",
            save_strategy="no",
            report_to="none",
            disable_tqdm=True,
        )
        trainer = transformers.Trainer(
            model,
            settings,
            transformers.DataCollatorForTokenClassification(tokenizer),
            [features(example, labelled=True) for example in train],
        )
        trainer.remove_callback(transformers.PrinterCallback)
        trainer.train()
        logits, firsts, _ = trainer.predict(asked)

    guesses = []
    for example, scores, first in zip(test, logits, firsts, strict=True):
        sentence = sentence_of(Example(example.text))
        spans = spans_from_tags([tags[n] for n in scores[first != -100].argmax(-1)])
        guesses.append(
            example_of(example.text, [(*sentence.characters(s), s.label) for s in spans])
        )
    return scored(test, guesses)


def best_stock_settings(encoder: str, seed: int) -> tuple[float, int]:
    tuning = {}
    for settings in GRID:
        draws = (drawn(intent, seed) for intent in TUNING_INTENTS)
        tuning[settings] = fmean(stock(*draw, encoder, seed, *settings)["f1"] for draw in draws)
        print(f"stock, rate and epochs {settings}: {tuning[settings]:.1f}", flush=True)
    return max(tuning, key=tuning.get)


def main(
    method: str = recipes.DEFAULT,
    encoder: str = recipes.ENCODER,
    seed: int = 0,
    alone: bool = False,
) -> None:
    """--alone leaves out the stock recipe."""
    transformers.logging.set_verbosity_error()
    methods = {ours: (method,)} | ({} if alone else {stock: best_stock_settings(encoder, seed)})
    rows, form = [], "{:9.1f}{:6.0f}" * len(methods) + "{:6.2f}"
    names = "".join(f"{each.__name__:>9}{'CPU s':>6}" for each in methods)
    print(f"{'intent':22}{names}{'ECE':>6}")
    for intent in INTENTS:
        row, found = [], {}
        data = drawn(intent, seed)[0], validation(intent)
        for each, settings in methods.items():
            start = time.process_time()
            found[each] = each(*data, encoder, seed, *settings)
            row += [found[each]["f1"], time.process_time() - start]
        rows.append([*row, found[ours]["calibration_error"]])
        print(f"{intent:22}" + form.format(*rows[-1]), flush=True)
    print(f"{'mean':22}" + form.format(*map(fmean, zip(*rows, strict=True))))


if __name__ == "__main__":
    run(main)
