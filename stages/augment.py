"""Make variants of the source's or the target's supports."""

from hardshot.experiment.augment import AugmentJob, augment
from hardshot.experiment.stage import run_stage

if __name__ == "__main__":
    run_stage(augment, AugmentJob)
