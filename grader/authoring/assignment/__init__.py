"""From assignment.yaml to an `Assignment`, and from each of its parts to a suite that still lacks the model's answers.

Start with `schema`, which lists the file's keys. There are then two steps:

1. `loading` checks the file. It has `case_groups` plan each group, `points` read the scheme, and `parts` gather the
   groups by their program and kind.
2. `compiling` makes one part's cases, from `examples` and `samples`, from the ranges of `templates`, and from
   generator.py by `generating`.
"""
