"""Parses files and folders of any size, on one core, on several, or on a Dask cluster."""
