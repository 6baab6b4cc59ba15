"""The scores that people set, and the file that keeps them."""
