"""The `report` stage: figures, and one self-contained page."""

import json

from hardshot.augment.store import VariantStore
from hardshot.episodes.episode import EpisodeSet
from hardshot.episodes.settings import shots_name
from hardshot.experiment import layout
from hardshot.experiment.predictions import MAPPINGS
from hardshot.experiment.stage import Job
from hardshot.files import read_text, staged, write_text
from hardshot.report.chart import clean_against_attacked
from hardshot.report.examples import MentionSample, mapping_table, mention_samples
from hardshot.report.page import render_page
from hardshot.report.tables import group_cells
from hardshot.scoring.store import SUMMARY


class ReportJob(Job):
    """`augmenters` names, for each one whose variants are shown, a method that uses it."""

    augmenters: dict[str, str]


def report(job: ReportJob) -> None:
    groups = group_cells(SUMMARY.read(layout.SUMMARY))
    charts = [clean_against_attacked(group) for group in groups]
    mappings, samples = {}, {}
    for fold, methods in {group.target: group.methods for group in groups}.items():
        mappings[fold] = mapping_table(
            {m: MAPPINGS.read(layout.mappings(fold, m)) for m in methods}
        )
        samples[fold] = _samples(fold, job.augmenters)
    page = render_page(groups, charts, json.loads(read_text(layout.METRICS)), mappings, samples)
    with staged(layout.FIGURES) as partial:
        for group, chart in zip(groups, charts, strict=True):
            write_text(partial / f"{group.target}-{shots_name(group.shots)}-shot.svg", chart)
    write_text(layout.PAGE, page)


def _samples(fold: str, augmenters: dict[str, str]) -> list[MentionSample]:
    episode = EpisodeSet.read(layout.EPISODES / fold / "target").episodes[0]
    stores = {n: VariantStore(layout.variants(fold, m, "target")) for n, m in augmenters.items()}
    return mention_samples(episode.support, {name: s.of(episode) for name, s in stores.items()})
