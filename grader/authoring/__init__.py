"""The instructor's side: from an assignment file to suites that can be trusted, and on to a bundle.

Start with `suites.py`. It takes an assignment that `assignment/` has loaded through these steps:

    model/        runs the model program, and records its answers in the cases
    safeguards/   finds secrets, free cases and unjudged effects
    examining/    makes the suites of linters and of students' own tests

The commands build on that: `verification.py` is `verify`, `solving.py` is `solve`, `audit/` is `audit`, `bundling/` is
`bundle`, `scaffolding/` is `new`, and `importing/` is `new --from`.
"""
