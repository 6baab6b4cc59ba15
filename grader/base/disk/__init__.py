"""What the other packages need of the file system: a lock, the cache folder, and writing a file whole."""
