"""Turns and prompts, when a turn ends, and who "I" and "you" are."""
