"""What each command does: grade a class, check one submission, verify, regrade."""
