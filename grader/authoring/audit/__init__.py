"""`grader audit`: how good an assignment's cases are."""
