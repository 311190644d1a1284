"""The papers' experiments: test inputs, measurements, claims, pictures and the report."""
