"""Many files on many cores."""
