"""Adapt a method to each target episode, and predict its query."""

from hardshot.experiment.finetune import FinetuneJob, finetune
from hardshot.experiment.stage import run_stage

if __name__ == "__main__":
    run_stage(finetune, FinetuneJob)
