"""From a Job to its Evidence."""
