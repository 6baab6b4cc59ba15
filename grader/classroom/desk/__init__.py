"""`grader review`: the pages of an output folder, served on this machine, with the decisions in them."""
