"""Writing a new assignment from a template."""
