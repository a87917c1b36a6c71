"""The Prefect front end to dvc.yaml. Prefect reads its settings at import, so they come first."""

import os
from pathlib import Path

os.environ |= {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
    # A run can execute code, so no other site's page may talk to a server that is started here.
    "PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS": "http://127.0.0.1",
    "PREFECT_SERVER_API_CSRF_PROTECTION_ENABLED": "true",
    # Prefect's own 20 s is too few on a busy machine.
    "PREFECT_SERVER_EPHEMERAL_STARTUP_TIMEOUT_SECONDS": "120",
}
if not os.environ.get("PREFECT_API_URL"):
    # A workspace keeps its own history of runs.
    os.environ.setdefault("PREFECT_HOME", str(Path(".prefect").absolute()))
