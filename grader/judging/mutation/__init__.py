"""Running a program with one edit at a time: the model's mutants for an audit, and a student's for a repair."""
