"""A course's own JUnit tests, run on a student's classes."""
