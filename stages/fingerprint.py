"""Check the settings, and write each other stage's job."""

import gc
import sys

try:
    from hardshot.errors import plain_errors
    from hardshot.experiment.fingerprint import fingerprint
except ModuleNotFoundError as error:
    # DVC runs the `python` on PATH, even when `dvc` itself is called from the environment.
    sys.exit(f"Error: {sys.executable} lacks {error.name}. Run `source .venv/bin/activate` first.")

if __name__ == "__main__":
    with plain_errors():
        fingerprint()
    gc.freeze()
