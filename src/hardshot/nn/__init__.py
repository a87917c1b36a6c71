"""The pieces that methods and attacks are built from."""
