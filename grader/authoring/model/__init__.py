"""Running the model program, and recording its answers in the cases.

Start with `answers`, which calls the rest in turn. `runs` runs the model, and `recording` fills in the cases from those
runs. `sources` reads the model's files, and `given` those that students get.
"""
