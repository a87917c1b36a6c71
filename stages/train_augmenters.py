"""Train the models of a method's augmenters on the source, or reuse equal ones."""

from hardshot.experiment.stage import run_stage
from hardshot.experiment.train_augmenters import TrainAugmentersJob, train_augmenters

if __name__ == "__main__":
    run_stage(train_augmenters, TrainAugmentersJob)
