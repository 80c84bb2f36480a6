"""Labelled points: examples, tables and the held-out split."""
