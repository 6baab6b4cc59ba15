"""What every room needs of the file system: a lock, the cache folder, and writing a file whole."""
