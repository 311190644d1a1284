"""Thin adapters to other libraries' pipelines. Each imports the library that it is named for."""
