"""Tables as people and platforms save them: their rows, columns, names and times."""
