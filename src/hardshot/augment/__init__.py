"""Labelled variants of support sentences."""
