"""Few-shot named-entity recognition that holds up under attack."""
