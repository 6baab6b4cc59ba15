"""From assignment.yaml to an Assignment and its Suite."""
