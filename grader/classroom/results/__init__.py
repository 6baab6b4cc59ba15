"""The output folder as a store of grades and of people's decisions about them.

It has three *records*, which are what counts: results.json, the journal marks.jsonl, and overrides.yaml. The final
grades always follow from those afresh, and the *reports* (tables, pages and feedback) from the grades.

Start with `store.py`, which reads the folder, and `folder.py`, which writes it. `transactions.py` records a decision.
"""
