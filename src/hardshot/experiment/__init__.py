"""What the pipeline's stages call."""
