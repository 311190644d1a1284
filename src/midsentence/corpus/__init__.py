"""Many files: parsing them on many cores, `find` and `stats`."""
