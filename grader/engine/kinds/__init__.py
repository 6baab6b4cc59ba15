"""The kinds of case. Each is a package that owns its YAML, its request to the program and its display."""
