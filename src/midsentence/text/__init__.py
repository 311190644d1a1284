"""Tokens, and sentences with their labels."""
