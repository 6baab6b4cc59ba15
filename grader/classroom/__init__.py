"""From a download to a gradebook."""
