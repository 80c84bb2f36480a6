"""The side plots, one a file."""
