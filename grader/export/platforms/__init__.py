"""Each platform's sheet: `recognises` its heading row, and `form_of` says what its columns are."""
