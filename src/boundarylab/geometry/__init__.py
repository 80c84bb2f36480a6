"""Hulls, line arrangements and contours in the plane."""
