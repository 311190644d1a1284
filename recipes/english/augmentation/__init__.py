"""Generates training sentences, and makes new ones from those of the corpora."""
