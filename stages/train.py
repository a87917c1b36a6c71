"""Train a method's checkpoint on the source, or reuse an equal one."""

from hardshot.experiment.stage import run_stage
from hardshot.experiment.train import TrainJob, train

if __name__ == "__main__":
    run_stage(train, TrainJob)
