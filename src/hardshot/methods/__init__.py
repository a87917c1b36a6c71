"""Few-shot taggers, one a file. They load by import path, so this module imports none."""
