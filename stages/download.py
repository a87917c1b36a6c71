"""Fetch and check the corpora that the folds use."""

from hardshot.experiment.download import DownloadJob, download
from hardshot.experiment.stage import run_stage

if __name__ == "__main__":
    run_stage(download, DownloadJob)
