"""Running the model program, and recording its answers in the cases."""
