"""The page and the API of `midsentence serve`. This is the extra `web`."""
