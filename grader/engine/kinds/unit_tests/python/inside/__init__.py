"""The launcher of unit tests. It runs in the sandbox, with only the standard library and pytest."""
