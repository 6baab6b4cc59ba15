"""From a transcript to a verdict: the built-in checks, an assignment's own, and reading free text."""
