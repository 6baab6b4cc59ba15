"""The learning platforms, with a module for each.

A module's `uploads` reads the names in a download. Where the platform takes a sheet of grades, `recognises` knows its
heading row, and `form_of` says what its columns are.
"""
