"""The journal, marks.jsonl: the record of every override, mark, comment and extension that people gave.

Start with `entries.py`, which says what an entry is and which ones count. `file.py` reads and extends the file.
"""
