"""What every wing passes around: the shared values, text, tables, the disk, and the vocabulary of YAML keys."""
