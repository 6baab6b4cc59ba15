"""Comparing what a program printed, wrote or returned with what is expected. The built-in checks are made of this.

Start with output.py, which compares printed text. It sets the prompts apart (prompts.py), cuts lines into tokens
(scanning.py), and lays them against the expected ones (aligning.py). sameness.py compares values, written_files.py
files, and endings.py the way a run ended. near_misses.py asks whether a failure is only one of spelling.
"""
