"""Pools, results and the strip on which they are rolled."""
