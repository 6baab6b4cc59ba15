"""The frozen values that pass between the wings. docs/contributors/architecture.md has a glossary of their names.

Start with these, which follow the way from an assignment to a grade:

    case         one input, and what is wanted of a run on it
    suite        one part's cases, with all else that judging needs
    scheme       the tiers, points and penalties
    submission   a student's files, once they are read
    transcript   what a program did on one input
    finding      one fault in such a run
    evidence     how many cases failed which checks
    grade        the evidence scored by the scheme
    results      the grades of a class

The rest can wait until they are needed:

    calls of methods     call, call_values, forms, notation, dialect
    a suite's pieces     limits, script, seed, supplies, written
    source code          cells, token
    edited programs      edit, mutation, idle_script, audit
    a class              person, misses, causes
    what people decide   change, rubric, lateness, deadlines, times

`codec` turns values into JSON and back. It stores a field under its name, so to rename one changes a stored format.
"""
