"""From results to text and HTML: what students and instructors read."""
