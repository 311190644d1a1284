"""Builds the bundled English model, from public corpora to tuned weights."""
