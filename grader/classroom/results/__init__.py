"""The output folder as a store: records, history, the lock and the overrides."""
