"""Self-repairs as records, how they are applied, and clean text."""
