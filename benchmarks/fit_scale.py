"""Measure the peak memory of `Tagger.fit` on 10,000 sentences of SNIPS, with all of its types.

A step's memory does not depend on how many are taken, so --steps may shorten the run.
"""

import random
import resource
import time

from harness import run
from snips_intents import INTENTS, training

from hardshot import Tagger
from hardshot.tagging import recipes


def main(sentences: int = 10_000, steps: int = 0) -> None:
    every = [each for intent in INTENTS for each in training(intent)]
    if steps:
        recipe = recipes.RECIPES[recipes.DEFAULT]
        recipes.RECIPES[recipes.DEFAULT] = recipe._replace(
            adapt=lambda n, lr: recipe.adapt(n, lr) | {"steps": steps}
        )
    tagger = Tagger.fit(random.Random(0).sample(every, sentences))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    print(f"{len(tagger.labels)} types: {time.process_time():.0f} s of CPU, {peak:.2f} GB at most")


if __name__ == "__main__":
    run(main)
