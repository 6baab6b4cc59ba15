"""What leaves the output folder: gradebook uploads, feedback zips and JUnit XML."""
