"""The Prefect front end to dvc.yaml. Prefect reads its settings at import, so they come first."""

import os
from pathlib import Path

os.environ |= {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
}
if not os.environ.get("PREFECT_API_URL"):
    # A workspace keeps its own history of runs.
    os.environ.setdefault("PREFECT_HOME", str(Path(".prefect").absolute()))
