"""From a built program and an input to a Transcript, in either lane."""
