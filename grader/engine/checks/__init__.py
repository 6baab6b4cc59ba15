"""From a transcript to a verdict, by the built-in checks and the assignment's own."""
