"""One short script a stage. dvc.yaml runs them."""

import gc

# Importing torch makes many objects and little garbage. `run_stage` turns the collector on again.
gc.disable()
