"""Score the predictions."""

from hardshot.experiment.evaluate import EvaluateJob, evaluate
from hardshot.experiment.stage import run_stage

if __name__ == "__main__":
    run_stage(evaluate, EvaluateJob)
