"""Boundary Lab: a decision-boundary explorer."""
