"""The learning platforms, with a module for each that knows its download, its gradebook and its feedback upload.

Start with `platform.py`, which has the questions that a platform answers. `registry.py` lists the platforms.
"""
