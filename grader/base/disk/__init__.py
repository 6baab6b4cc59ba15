"""What the other packages need of the file system.

Start with `whole_files` and `locks`, which keep files sound when a process dies or two run at once. `cache_folder` and
`prepared_folders` hold what can be made again. `package` and `engine_digest` find and hash the grader's own files.
"""
