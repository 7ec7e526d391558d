"""The example fights and the starter library, as data files."""
