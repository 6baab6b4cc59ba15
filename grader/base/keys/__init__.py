"""Reading a YAML file into checked sections, so that a fault names its line."""
