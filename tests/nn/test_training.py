import errno
import os

import pytest
import torch
from torch import nn

from hardshot.errors import HardshotError, plain_errors
from hardshot.nn import training
from hardshot.nn.optimiser import Optimiser, Schedule
from hardshot.nn.training import Trainer


def run(frozen, scores, state_file=None, loss=lambda output: output.square().sum()):
    torch.manual_seed(0)
    network, seen = nn.Sequential(nn.Dropout(0.5), nn.Linear(4, 1)), []
    trainer = Trainer(Optimiser(network, frozen, Schedule(steps=6), seed=0), 2, state_file)

    def validate():
        seen.append(network[1].weight.detach().clone())
        return scores[len(trainer.curve)]

    curve = trainer.run(lambda _: loss(network(torch.ones(4))), validate)
    return network[1].weight, seen, curve


def test_the_best_validated_weights_are_kept(frozen):
    weight, seen, curve = run(frozen, [1, 3, 2])
    assert [point.step for point in curve] == [2, 4, 6]
    assert weight.equal(seen[1])
    assert not weight.equal(seen[2])


def test_training_that_is_seldom_validated_still_has_a_curve_and_a_saved_state(frozen, tmp_path):
    network = nn.Linear(4, 1)
    trainer = Trainer(Optimiser(network, frozen, Schedule(steps=120), 0), 1000, tmp_path / "state")
    curve = trainer.run(lambda _: network(torch.ones(4)).square().sum(), lambda: 7)
    assert [(each.step, each.validation_f1) for each in curve] == [
        (50, None),
        (100, None),
        (120, 7),
    ]
    assert (tmp_path / "state").exists()


def test_a_full_disk_keeps_the_last_state(frozen, tmp_path, monkeypatch):
    state, save = tmp_path / "state", training.save_file

    def save_once(tensors, path, metadata):
        if state.exists():
            path.write_bytes(b"half")
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        save(tensors, path, metadata)

    monkeypatch.setattr(training, "_WORK_PER_SAVE", 0)
    with monkeypatch.context() as patch:
        patch.setattr(training, "save_file", save_once)
        with pytest.raises(SystemExit, match="the disk is full"), plain_errors():
            run(frozen, [1, 2, 3], state)
    assert list(tmp_path.iterdir()) == [state]

    weight, seen, curve = run(frozen, [1, 2, 3], state)
    unbroken, _, whole_curve = run(frozen, [1, 2, 3])
    assert (len(seen), curve) == (2, whole_curve)
    assert weight.equal(unbroken)


def test_an_infinite_loss_is_refused(frozen):
    with pytest.raises(HardshotError, match="not finite"):
        run(frozen, [1, 2, 3], loss=lambda output: output.sum() + torch.inf)


def test_the_rate_warms_up_and_decays():
    factors = map(Schedule(steps=6, warmup=0.34).factor, range(6))
    assert list(factors) == [0.5, 1, 1, 0.75, 0.5, 0.25]
