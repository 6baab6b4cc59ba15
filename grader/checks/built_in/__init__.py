"""The built-in checks: a transcript against what the case states, or what the model program did."""
