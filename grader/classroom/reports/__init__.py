"""The class as a whole, in text: its tables, the review list, and similar pairs."""
