"""Programs with one edit: the model's mutants for an audit, a student's for a hint, and idle programs."""
