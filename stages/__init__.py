"""One short script a stage. dvc.yaml runs them."""
