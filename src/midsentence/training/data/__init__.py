"""Turns labelled sentences into what the networks are trained on."""
