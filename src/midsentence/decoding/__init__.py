"""Turns the network's scores into structure: tree, repairs, roles, phrases, clauses and values."""
