"""Worker processes, for calls that take much time or memory. One that dies or hangs costs one call."""
