"""Choose or draw a fold's episodes."""

from hardshot.experiment.episodes import EpisodesJob, episodes
from hardshot.experiment.stage import run_stage

if __name__ == "__main__":
    run_stage(episodes, EpisodesJob)
