"""Java and Python behind one protocol: how to recognise, inspect, build and launch a program.

Start at registry.py, which says what a language's package holds. The engine asks a language for its plain facts
(traits.py), and for the work that needs its parser or toolchain (protocol.py). The other modules here serve every
language: rules.py, for one, holds any language's outline to the assignment's source rules.
"""
