"""From one hand-in to one grade and its feedback. With `base`, this is all that a students' bundle holds."""
