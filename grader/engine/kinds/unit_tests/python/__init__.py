"""A course's own pytest or unittest tests, run on a student's modules."""
