"""What is found out about a suite beforehand, so that its scores can be trusted.

`suites.py` applies three safeguards, which can be read in any order. `secrets` finds what must be kept from students,
with the help of `copies`. `unjudged_effects` finds what the model does that no check looks at. `no_work` finds the
cases that a program passes without doing the task.
"""
