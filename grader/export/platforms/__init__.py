"""Each platform's sheet: `recognises` its heading row, and `layout` says what its columns are."""
