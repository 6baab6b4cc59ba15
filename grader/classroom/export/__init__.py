"""`grader export`: gradebook uploads, zips of feedback, and JUnit XML.

Start with `exporting.py`. For an upload, `sheet.py` reads the gradebook, `matching.py` finds each grade's rows in it,
`column_scores.py` decides which scores may go out, and `gradebook_upload.py` writes them.
"""
