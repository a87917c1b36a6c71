"""The `hardshot` command."""
