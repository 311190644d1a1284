"""Measures every figure of the README and docs/figures.md. `python -m benchmarks --help` says how."""
