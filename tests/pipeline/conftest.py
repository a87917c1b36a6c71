import pytest
from filelock import FileLock

from workspace import Workspace


@pytest.fixture(scope="session")
def finished(tmp_path_factory, tiny_model, worker_id):
    """Give one finished and committed run, which all test processes share and none changes."""
    base = tmp_path_factory.getbasetemp()
    root = (base if worker_id == "master" else base.parent) / "finished"
    with FileLock(f"{root}.lock"):
        if not root.exists():
            workspace = Workspace.create(root, tiny_model)
            workspace.repro()
            workspace.commit()
    return Workspace(root)


@pytest.fixture
def workspace(finished, tmp_path):
    return finished.copy(tmp_path / "workspace")
