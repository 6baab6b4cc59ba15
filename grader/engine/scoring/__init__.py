"""From Evidence to a Grade, by arithmetic alone."""
