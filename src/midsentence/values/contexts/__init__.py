"""Finds what the prompt and the neighbouring values add to a value, with a module for each family of kinds."""
