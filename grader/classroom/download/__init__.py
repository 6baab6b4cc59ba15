"""From a class's download to a Submission for each student."""
