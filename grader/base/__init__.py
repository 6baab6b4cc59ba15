"""What every wing passes around. It imports from no other wing.

values/     the frozen values, such as a case, a transcript and a grade. Start here
keys/       reading YAML so that a fault names its line
disk/       locks, the cache folder, and writing a file whole
errors.py   the faults that are not a student's
text.py     decoding other people's text, and making it safe to show
tables.py   tables for terminals, spreadsheets and wikis
"""
