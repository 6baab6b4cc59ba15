"""The scores that people set."""
