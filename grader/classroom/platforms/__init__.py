"""The learning platforms, with a module for each. `platform.py` has what they are asked, and the usual answers."""
