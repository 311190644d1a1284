"""Fills a user's forms and calls from speech. Get a `Form` or `Tools` from a parser."""
