"""Word-substitution attacks on taggers."""
