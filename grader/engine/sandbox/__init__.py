"""Isolation and limits around every build and run."""
