"""From an assignment to suites that can be trusted, and on to a bundle."""
