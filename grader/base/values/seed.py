"""The seed of the generated cases. It stands alone so that an option can name it before the engine is loaded."""

DEFAULT_SEED = 1
