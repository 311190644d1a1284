"""Readers for the corpora behind the bundled model."""
