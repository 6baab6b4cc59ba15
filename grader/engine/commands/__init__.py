"""The commands inside a bundle, and what the `grader` command shares with them."""
