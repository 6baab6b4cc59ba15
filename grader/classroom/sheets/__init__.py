"""Tables as people and platforms save them: their cells, columns and names."""
