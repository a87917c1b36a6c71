"""Make a fold's fixed set of attacked sentences."""

from hardshot.experiment.attack import AttackJob, attack
from hardshot.experiment.stage import run_stage

if __name__ == "__main__":
    run_stage(attack, AttackJob)
