"""The suites of kinds that examine a hand-in as a whole, and what they ask of the rest of the assignment."""
