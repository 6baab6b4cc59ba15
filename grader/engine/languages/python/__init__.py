"""Python programs. This file imports nothing, so that `traits` can be read without loading the rest."""
