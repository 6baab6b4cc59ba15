"""Which hand-ins are alike, and where. Nothing here bears on a score."""
