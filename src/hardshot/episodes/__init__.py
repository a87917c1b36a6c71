"""Few-shot episodes, published or sampled."""
