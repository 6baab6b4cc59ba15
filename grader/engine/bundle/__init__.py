"""What a bundle needs on the machine where it is unpacked: its stored assignment, and where that may run."""
