"""The record of what people decided: overrides, marks, comments and extensions."""
