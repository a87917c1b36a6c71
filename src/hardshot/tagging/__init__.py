"""The practitioner's way in: fitting a tagger to a few examples, and using it."""
