"""Transcripts in rows and columns."""
