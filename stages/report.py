"""Draw the figures and write the report's page."""

from hardshot.experiment.report import ReportJob, report
from hardshot.experiment.stage import run_stage

if __name__ == "__main__":
    run_stage(report, ReportJob)
