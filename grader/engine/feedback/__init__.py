"""What one student is told, as text and as a record of results.json."""
