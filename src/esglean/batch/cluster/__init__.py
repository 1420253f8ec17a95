"""Dask: starting or joining a cluster, and giving it work."""
