"""Builds the recipe's data folder from public repositories at pinned commits. See docs/data.md."""
