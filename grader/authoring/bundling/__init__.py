"""Making the zips that judge an assignment elsewhere: the students' self-check, and a Gradescope autograder."""
