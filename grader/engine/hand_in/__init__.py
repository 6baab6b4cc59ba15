"""Turns one hand-in, be it a folder, an archive or a single file, into a Submission.

Start at `read_submission` in submission.py. It hands the files to collector.py, which walks them and sorts them into
source files (sources.py), data files (data_files.py) and the rest. tree.py and archives.py make folders on disk and
archives look alike, so nothing is ever unpacked to disk. A hand-in is untrusted: file_names.py makes its names safe,
and size_limits.py bounds what it may hold.
"""
