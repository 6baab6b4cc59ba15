"""The class page and the student pages: single files that open from disk and ask the network for nothing."""
