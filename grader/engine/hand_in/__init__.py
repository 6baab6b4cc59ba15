"""From one hand-in, as a folder, an archive or a file, to a Submission."""
