"""Notebooks, as Jupyter saves them."""

import json


def notebook(*cells, **metadata):
    """A cell that begins with "TEXT " holds no code."""
    saved = [
        {
            "cell_type": "markdown" if cell.startswith("TEXT ") else "code",
            "source": cell.splitlines(True),
            "outputs": [],
        }
        for cell in cells
    ]
    return json.dumps({"cells": saved, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}, indent=1)
